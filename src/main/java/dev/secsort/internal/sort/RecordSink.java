package dev.secsort.internal.sort;

/** Takes records one at a time. It must copy any that it wants to keep. */
public interface RecordSink {
  void accept(byte[] bytes, int record);

  /** Takes the records that start at some of these places, in their order. */
  default void acceptAll(byte[] bytes, int[] records, int from, int to) {
    for (int i = from; i < to; i++) {
      accept(bytes, records[i]);
    }
  }

  /** Takes the record that it has just taken, so many more times. */
  default void acceptAgain(byte[] bytes, int record, long times) {
    for (long done = 0; done < times; done++) {
      accept(bytes, record);
    }
  }
}
