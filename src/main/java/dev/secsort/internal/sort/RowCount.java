package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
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
  public void acceptAgain(byte[] bytes, int record, long times) {
    rows += times;
    checksum += times * checksumOf(bytes, record);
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
    int key = Records.keyStart(bytes, record);
    return Words.hash(bytes, key, Records.next(bytes, record) - key);
  }

  /** Counts rows by their text, in place of their records. */
  public void acceptTexts(Slices texts, int from, int to) {
    byte[] bytes = texts.bytes();
    long sum = 0;
    for (int row = from; row < to; row++) {
      sum += Words.hash(bytes, texts.from(row), texts.length(row));
    }
    rows += to - from;
    checksum += sum;
  }

  /** A way into this count for records that may have gained {@link FieldFormat fields}. */
  public RecordSink ofFirstFields(int fields) {
    return new RecordSink() {
      @Override
      public void accept(byte[] bytes, int record) {
        int key = Records.keyStart(bytes, record);
        int end = FieldFormat.endOfFirst(fields, bytes, record);
        rows++;
        checksum += Words.hash(bytes, key, end - key);
      }

      @Override
      public void acceptAll(byte[] bytes, int[] records, int from, int to) {
        for (int i = from; i < to; i++) {
          accept(bytes, records[i]);
        }
      }
    };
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
