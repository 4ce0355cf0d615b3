package dev.secsort.sort;

import java.io.Serializable;

/** How many records went some way, and their order-independent checksum. */
public final class RowCount implements RecordSink, Serializable {
  private static final long serialVersionUID = 1;

  private long rows;
  private long checksum;

  @Override
  public void accept(byte[] bytes, int record) {
    rows++;
    checksum += Records.checksum(bytes, record);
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
