package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.Slices;
import java.util.Arrays;

/** Takes records one at a time. It must copy any that it wants to keep. */
public interface RecordSink {
  void accept(byte[] bytes, int record);

  /**
   * Takes the records that start at some of these places, in their order. No more than a batch of
   * places is ever in use: {@code to} is at most {@link Slices#MOST_ROWS}.
   */
  default void acceptAll(byte[] bytes, int[] records, int from, int to) {
    for (int i = from; i < to; i++) {
      accept(bytes, records[i]);
    }
  }

  /** Takes the record that it has just taken, so many more times. */
  default void acceptAgain(byte[] bytes, int record, long times) {
    int[] copies = new int[(int) Math.min(times, Slices.MOST_ROWS)];
    Arrays.fill(copies, record);
    for (long left = times; left > 0; left -= copies.length) {
      acceptAll(bytes, copies, 0, (int) Math.min(left, copies.length));
    }
  }
}
