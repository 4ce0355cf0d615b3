package dev.secsort.sort;

import dev.secsort.bytes.ByteSink;
import dev.secsort.bytes.Slices;
import dev.secsort.bytes.Words;
import java.util.Arrays;

/**
 * A record that stands for several equal ones, from a {@link RepeatCounter} until it has been
 * sorted. It has their key; its payload is their count and one of them. Its group is given as
 * longer than its key, as no other record's can be.
 */
public final class Counted {
  private Counted() {}

  /** Writes a record to stand for {@code count} of itself. */
  static void write(byte[] bytes, int record, long count, ByteSink out) {
    if (count == 1) {
      out.append(bytes, record, Records.size(bytes, record));
      return;
    }
    int start = Records.begin(out);
    out.append(bytes, Records.keyStart(bytes, record), Records.keyLength(bytes, record));
    int keyEnd = out.size();
    out.writeWord(count, Long.BYTES);
    out.append(bytes, record, Records.size(bytes, record));
    int groupEndAsMark = keyEnd + 1;
    Records.end(out, start, groupEndAsMark, keyEnd);
  }

  /** Hands {@code sink} the records that counted ones stand for, and others as they are. */
  public static RecordSink expandInto(RecordSink sink) {
    return new Expander(sink);
  }

  private static boolean isCounted(byte[] bytes, int record) {
    return Records.groupLength(bytes, record) > Records.keyLength(bytes, record);
  }

  private static final class Expander implements RecordSink {
    private final RecordSink sink;
    private final int[] repeats = new int[Slices.MOST_ROWS];

    Expander(RecordSink sink) {
      this.sink = sink;
    }

    @Override
    public void accept(byte[] bytes, int record) {
      if (!isCounted(bytes, record)) {
        sink.accept(bytes, record);
        return;
      }
      int payload = Records.payloadStart(bytes, record);
      long count = Words.bigEndian(bytes, payload);
      Arrays.fill(repeats, 0, (int) Math.min(count, repeats.length), payload + Long.BYTES);
      for (long left = count; left > 0; left -= repeats.length) {
        sink.acceptAll(bytes, repeats, 0, (int) Math.min(left, repeats.length));
      }
    }

    @Override
    public void acceptAll(byte[] bytes, int[] records, int from, int to) {
      for (int start = from; start < to; ) {
        int counted = firstCounted(bytes, records, start, to);
        sink.acceptAll(bytes, records, start, counted);
        if (counted < to) {
          accept(bytes, records[counted]);
        }
        start = counted + 1;
      }
    }

    private static int firstCounted(byte[] bytes, int[] records, int from, int to) {
      int next = from;
      while (next < to && !isCounted(bytes, records[next])) {
        next++;
      }
      return next;
    }
  }
}
