package dev.secsort.internal.bytes;

/** Makes {@link Slices}, a row at a time. Each batch replaces the last. Not thread-safe. */
public final class SliceWriter {
  private final ByteSink sink = new ByteSink();
  private final long[] spans = new long[Slices.MOST_ROWS];

  /** Starts a batch, and returns where its rows are to be written. */
  public ByteSink start() {
    sink.clear();
    return sink;
  }

  /** Gives a row all that was written from {@code start} on. */
  public void endRow(int row, int start) {
    spans[row] = Slices.span(start, sink.size());
  }

  public Slices finish() {
    return new Slices(sink.bytes(), spans, 0);
  }
}
