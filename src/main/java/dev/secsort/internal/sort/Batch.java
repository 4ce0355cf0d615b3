package dev.secsort.internal.sort;

/**
 * Some {@link Records} that are on their way to the shuffle. Steps take a batch at a time, so that
 * each is a tight loop and the processor can overlap one row's cache misses with the next's. It is
 * valid only during the call that it is passed to.
 *
 * @param records where each row's record starts, for the rows from {@code from} up to {@code to}
 * @param position where the rows stand in the input: no later batch has a lower one
 */
@SuppressWarnings("ArrayRecordComponent")
public record Batch(byte[] bytes, int[] records, int from, int to, long position) {
  public int count() {
    return to - from;
  }

  public void drainTo(RecordSink sink) {
    sink.acceptAll(bytes, records, from, to);
  }
}
