package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.ByteSink;
import java.util.Arrays;

/** The {@link FieldFormat fields} of one record, by number. It is valid as long as that record. */
public final class FieldView {
  private byte[] bytes = {};
  private int record;
  private int count;

  /** Where each field starts, and then where the last one ends. */
  private int[] starts = new int[16];

  public FieldView load(byte[] source, int at) {
    bytes = source;
    record = at;
    int end = Records.next(source, at);
    int field = Records.payloadStart(source, at);
    int found = 0;
    for (; field < end; field = FieldFormat.next(source, field)) {
      if (found + 1 == starts.length) {
        starts = Arrays.copyOf(starts, 2 * starts.length);
      }
      starts[found++] = field;
    }
    starts[found] = end;
    count = found;
    return this;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int record() {
    return record;
  }

  public int count() {
    return count;
  }

  public int from(int field) {
    return FieldFormat.contentStart(bytes, starts[field]);
  }

  public int to(int field) {
    return starts[field + 1];
  }

  public boolean isEmpty(int field) {
    return starts[field + 1] == starts[field] + 1;
  }

  /** Appends a field's content. */
  public void copy(int field, ByteSink out) {
    int from = from(field);
    out.append(bytes, from, to(field) - from);
  }

  /** Appends some whole fields, each with its length. */
  public void copyFields(int first, int end, ByteSink out) {
    out.append(bytes, starts[first], starts[end] - starts[first]);
  }
}
