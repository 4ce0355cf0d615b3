package dev.secsort.sort;

import dev.secsort.bytes.Words;

/**
 * Deals records out to one page for each range, and hands a page on whenever it is full. So memory
 * is fixed, pages are full however large the input is, and each range keeps its order.
 */
public final class Scatter {
  /** Takes whole records of one range. It must copy them. */
  public interface PageSink {
    void accept(int range, byte[] bytes, int from, int length);
  }

  private final int pageBytes;
  private final int stride;
  private final byte[] pages;
  private final int[] fills;

  public Scatter(int ranges, int pageBytes) {
    this.pageBytes = pageBytes;
    stride = pageBytes + Words.SLACK;
    pages = new byte[Math.multiplyExact(ranges, stride)];
    fills = new int[ranges];
  }

  public void add(Batch batch, int[] rangeOfRow, PageSink sink) {
    byte[] bytes = batch.bytes();
    int[] records = batch.records();
    int row = batch.from();
    while ((row = addWhileRoom(bytes, records, rangeOfRow, row, batch.to())) < batch.to()) {
      flush(rangeOfRow[row], sink);
      int size = Records.size(bytes, records[row]);
      if (size > pageBytes) {
        sink.accept(rangeOfRow[row], bytes, records[row], size);
        row++;
      }
    }
  }

  /** Returns the first row that does not fit in its page. */
  private int addWhileRoom(byte[] bytes, int[] records, int[] rangeOfRow, int from, int to) {
    byte[] target = pages;
    int[] filled = fills;
    int room = pageBytes;
    for (int row = from; row < to; row++) {
      int range = rangeOfRow[row];
      int record = records[row];
      int size = Records.size(bytes, record);
      int fill = filled[range];
      if (fill + size > room) {
        return row;
      }
      filled[range] = fill + size;
      Words.copy(bytes, record, target, range * stride + fill, size);
    }
    return to;
  }

  /** Hands on every page that holds anything, which leaves this ready for reuse. */
  public void flush(PageSink sink) {
    for (int range = 0; range < fills.length; range++) {
      flush(range, sink);
    }
  }

  private void flush(int range, PageSink sink) {
    if (fills[range] != 0) {
      sink.accept(range, pages, range * stride, fills[range]);
      fills[range] = 0;
    }
  }
}
