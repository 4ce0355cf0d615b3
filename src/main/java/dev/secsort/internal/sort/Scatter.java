package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.Words;

/**
 * Deals records out to one page for each range, and hands a page on whenever it is full. So memory
 * is fixed, pages are full however large the input is, and each range keeps its order.
 *
 * <p>The pages are too many for the processor's caches, so a range's records first gather in a
 * small tray.
 */
public final class Scatter {
  /** Takes whole records of one range. It must copy them. */
  public interface PageSink {
    void accept(int range, byte[] bytes, int from, int length);
  }

  /** Trays of this much in all stay in the second-level cache. */
  private static final int ALL_TRAYS_BYTES = 384 << 10;

  private static final int SMALLEST_TRAY = 256;

  /** Neighbours are emptied together, so that the waits for their pages overlap. */
  private static final int TRAYS_AT_ONCE = 16;

  private final int pageBytes;
  private final byte[] pages;
  private final int[] pageFills;
  private final int trayBytes;
  private final byte[] trays;
  private final int[] trayFills;

  public Scatter(int ranges, int pageBytes) {
    this.pageBytes = pageBytes;
    pages = new byte[Math.multiplyExact(ranges, pageBytes)];
    pageFills = new int[ranges];
    trayBytes = Math.min(pageBytes / 4, Math.max(SMALLEST_TRAY, ALL_TRAYS_BYTES / ranges));
    trays = new byte[ranges * (trayBytes + Words.SLACK)];
    trayFills = new int[ranges];
  }

  public void add(Batch batch, int[] rangeOfRow, PageSink sink) {
    byte[] bytes = batch.bytes();
    int[] records = batch.records();
    int row = batch.from();
    while ((row = addWhileRoom(bytes, records, rangeOfRow, row, batch.to())) < batch.to()) {
      int first = rangeOfRow[row] & -TRAYS_AT_ONCE;
      emptyTrays(first, Math.min(first + TRAYS_AT_ONCE, trayFills.length), sink);
      int size = Records.size(bytes, records[row]);
      if (size > trayBytes) {
        addToPage(rangeOfRow[row], bytes, records[row], size, sink);
        row++;
      }
    }
  }

  /** Returns the first row that does not fit in its tray. */
  private int addWhileRoom(byte[] bytes, int[] records, int[] rangeOfRow, int from, int to) {
    byte[] target = trays;
    int[] filled = trayFills;
    int room = trayBytes;
    for (int row = from; row < to; row++) {
      int range = rangeOfRow[row];
      int record = records[row];
      int size = Records.size(bytes, record);
      int fill = filled[range];
      if (fill + size > room) {
        return row;
      }
      filled[range] = fill + size;
      Words.copy(bytes, record, target, range * (room + Words.SLACK) + fill, size);
    }
    return to;
  }

  private void emptyTrays(int from, int to, PageSink sink) {
    for (int range = from; range < to; range++) {
      if (trayFills[range] != 0) {
        addToPage(range, trays, range * (trayBytes + Words.SLACK), trayFills[range], sink);
        trayFills[range] = 0;
      }
    }
  }

  private void addToPage(int range, byte[] bytes, int from, int length, PageSink sink) {
    if (pageFills[range] + length > pageBytes) {
      sendPage(range, sink);
    }
    if (length > pageBytes) {
      sink.accept(range, bytes, from, length);
    } else {
      System.arraycopy(bytes, from, pages, range * pageBytes + pageFills[range], length);
      pageFills[range] += length;
    }
  }

  /** Hands on every page that holds anything, which leaves this ready for reuse. */
  public void flush(PageSink sink) {
    emptyTrays(0, trayFills.length, sink);
    for (int range = 0; range < pageFills.length; range++) {
      sendPage(range, sink);
    }
  }

  private void sendPage(int range, PageSink sink) {
    if (pageFills[range] != 0) {
      sink.accept(range, pages, range * pageBytes, pageFills[range]);
      pageFills[range] = 0;
    }
  }
}
