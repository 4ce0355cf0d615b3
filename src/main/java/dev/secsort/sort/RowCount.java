package dev.secsort.sort;

import dev.secsort.bytes.Slices;
import dev.secsort.bytes.Words;
import java.io.Serializable;

/** How many records went some way, and their order-independent checksum. */
public final class RowCount implements RecordSink, Serializable {
  private static final long serialVersionUID = 1;

  private long rows;
  private long checksum;

  @Override
  public void accept(byte[] bytes, int record) {
    rows++;
    checksum += checksumOf(bytes, record);
  }

  @Override
  public void acceptAll(byte[] bytes, int[] records, int from, int to) {
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += checksumOf(bytes, records[i]);
    }
    rows += to - from;
    checksum += sum;
  }

  private static long checksumOf(byte[] bytes, int record) {
    return Words.hash(
        bytes, Records.payloadStart(bytes, record), Records.payloadLength(bytes, record));
  }

  /** Counts the records that some rows would become. */
  public void add(Slices payloads, int from, int to) {
    long sum = 0;
    for (int row = from; row < to; row++) {
      sum += Words.hash(payloads.bytes(), payloads.from(row), payloads.length(row));
    }
    rows += to - from;
    checksum += sum;
  }

  public void add(RowCount other) {
    rows += other.rows;
    checksum += other.checksum;
  }

  public long rows() {
    return rows;
  }

  public long checksum() {
    return checksum;
  }
}
