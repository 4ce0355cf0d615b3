package dev.secsort.internal.bytes;

import java.util.Arrays;

/**
 * One stretch of bytes for each row of a batch: a column of values, or of keys. Work goes a column
 * at a time, so that each loop is short and does one thing.
 *
 * @param bytes holds all the stretches, and has slack
 * @param spans from {@code first} on, each row's {@link #span}
 */
@SuppressWarnings("ArrayRecordComponent")
public record Slices(byte[] bytes, long[] spans, int first) {
  /** The most rows in a batch. A column of them stays in the first-level cache between steps. */
  public static final int MOST_ROWS = 256;

  /** Nothing, for every row. */
  public static final Slices EMPTY = new Slices(new byte[Words.SLACK], new long[MOST_ROWS], 0);

  public static long span(int from, int to) {
    return (long) from << 32 | to;
  }

  public static int startOf(long span) {
    return (int) (span >>> 32);
  }

  public static int lengthOf(long span) {
    return (int) span - startOf(span);
  }

  public int from(int row) {
    return startOf(spans[first + row]);
  }

  public int to(int row) {
    return (int) spans[first + row];
  }

  public int length(int row) {
    return to(row) - from(row);
  }

  public byte[] toArray(int row) {
    return Arrays.copyOfRange(bytes, from(row), to(row));
  }

  public void copy(int row, ByteSink out) {
    int length = length(row);
    Words.copyShort(bytes, from(row), out.reserve(length), out.size(), length);
    out.resize(out.size() + length);
  }
}
