package dev.secsort.sort;

import dev.secsort.bytes.Words;

/**
 * Deals records out to one page for each range, and hands a page on whenever it is full. So memory
 * is fixed, pages are full however large the input is, and each range keeps its input order.
 */
public final class Scatter {
  /** Takes whole records of one range. It must copy them. */
  public interface PageSink {
    void accept(int range, byte[] bytes, int from, int length);
  }

  private final int pageBytes;
  private final int stride;
  private final byte[] pages;
  private final int[] filled;

  public Scatter(int ranges, int pageBytes) {
    this.pageBytes = pageBytes;
    stride = pageBytes + Words.SLACK;
    pages = new byte[Math.multiplyExact(ranges, stride)];
    filled = new int[ranges];
  }

  public void add(Batch batch, int[] rangeOfRecord, PageSink sink) {
    byte[] bytes = batch.bytes();
    for (int i = 0; i < batch.count(); i++) {
      add(rangeOfRecord[i], bytes, batch.start(i), batch.length(i), sink);
    }
  }

  private void add(int range, byte[] bytes, int record, int length, PageSink sink) {
    if (filled[range] + length > pageBytes) {
      flush(range, sink);
      if (length > pageBytes) {
        sink.accept(range, bytes, record, length);
        return;
      }
    }
    Words.copy(bytes, record, pages, range * stride + filled[range], length);
    filled[range] += length;
  }

  /** Hands on every page that holds anything, which leaves this ready for reuse. */
  public void flush(PageSink sink) {
    for (int range = 0; range < filled.length; range++) {
      flush(range, sink);
    }
  }

  private void flush(int range, PageSink sink) {
    if (filled[range] > 0) {
      sink.accept(range, pages, range * stride, filled[range]);
      filled[range] = 0;
    }
  }
}
