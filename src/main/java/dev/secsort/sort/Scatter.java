package dev.secsort.sort;

import dev.secsort.bytes.ByteSink;
import dev.secsort.bytes.Slices;
import dev.secsort.bytes.Words;

/**
 * Deals rows out, as records, to one page for each range, and hands a page on whenever it is full.
 * So memory is fixed, pages are full however large the input is, and each range keeps its order.
 */
public final class Scatter {
  /** Takes whole records of one range. It must copy them. */
  public interface PageSink {
    /** {@code lineBytes} is the size of their payloads, with one more byte for each. */
    void accept(int range, byte[] bytes, int from, int length, int lineBytes);
  }

  private final int pageBytes;
  private final int stride;
  private final byte[] pages;

  /** For each range, its page's line bytes in the upper half and its length in the lower. */
  private final long[] fills;

  private final ByteSink unusual = new ByteSink();

  public Scatter(int ranges, int pageBytes) {
    this.pageBytes = pageBytes;
    stride = pageBytes + Words.SLACK;
    pages = new byte[Math.multiplyExact(ranges, stride)];
    fills = new long[ranges];
  }

  public void add(Batch batch, int[] rangeOfRow, PageSink sink) {

    int row = addWhileRoom(batch, batch.from(), rangeOfRow);
    while (row < batch.to()) {
      addAfterFlush(batch, row, rangeOfRow[row], sink);
      row = addWhileRoom(batch, row + 1, rangeOfRow);
    }
  }

  /** Returns the first row that is long, or finds its page full. */
  private int addWhileRoom(Batch batch, int from, int[] rangeOfRow) {
    Slices keys = batch.keys();
    Slices payloads = batch.payloads();
    for (int row = from; row < batch.to(); row++) {
      int range = rangeOfRow[row];
      int keyLength = keys.length(row);
      int payloadLength = payloads.length(row);
      long fill = fills[range];
      long next = fill + fillOf(Records.SHORT_HEADER + keyLength + payloadLength, payloadLength);
      if ((int) next > pageBytes || !Records.hasShortHeader(keyLength, payloadLength)) {
        return row;
      }
      fills[range] = next;
      int record = range * stride + (int) fill;
      int key = record + Records.SHORT_HEADER;
      Records.putShortHeader(pages, record, keyLength, batch.groups().length(row), payloadLength);
      Words.copy(keys.bytes(), keys.from(row), pages, key, keyLength);
      Words.copy(payloads.bytes(), payloads.from(row), pages, key + keyLength, payloadLength);
    }
    return batch.to();
  }

  private static long fillOf(int recordLength, int payloadLength) {
    return (payloadLength + 1L) << 32 | recordLength;
  }

  private void addAfterFlush(Batch batch, int row, int range, PageSink sink) {
    unusual.clear();
    batch.writeRecord(row, unusual);
    int length = unusual.size();
    if ((int) fills[range] + length > pageBytes) {
      flush(range, sink);
    }
    if (length > pageBytes) {
      sink.accept(range, unusual.bytes(), 0, length, batch.payloads().length(row) + 1);
    } else {
      System.arraycopy(unusual.bytes(), 0, pages, range * stride + (int) fills[range], length);
      fills[range] += fillOf(length, batch.payloads().length(row));
    }
  }

  /** Hands on every page that holds anything, which leaves this ready for reuse. */
  public void flush(PageSink sink) {
    for (int range = 0; range < fills.length; range++) {
      flush(range, sink);
    }
  }

  private void flush(int range, PageSink sink) {
    if (fills[range] != 0) {
      sink.accept(range, pages, range * stride, (int) fills[range], (int) (fills[range] >>> 32));
      fills[range] = 0;
    }
  }
}
