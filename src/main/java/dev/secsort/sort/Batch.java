package dev.secsort.sort;

import dev.secsort.bytes.ByteSink;
import java.util.Arrays;

/**
 * Records side by side, each with its position in the input. Steps take a batch at a time, so that
 * each is a tight loop and the processor can overlap one record's cache misses with the next's.
 */
public final class Batch {
  /** Small enough to stay in the first-level cache between steps. */
  private static final int FULL_BYTES = 12 << 10;

  public static final int FULL_COUNT = 256;

  private final ByteSink records = new ByteSink(2 * FULL_BYTES);
  private int[] ends = new int[FULL_COUNT + 1];
  private long[] positions = new long[FULL_COUNT];
  private int count;

  /** Where to write the next record, before calling {@link #added}. */
  public ByteSink sink() {
    return records;
  }

  public void added(long position) {
    if (count == positions.length) {
      positions = Arrays.copyOf(positions, 2 * count);
      ends = Arrays.copyOf(ends, 2 * count + 1);
    }
    positions[count++] = position;
    ends[count] = records.size();
  }

  /** Forgets whatever was written since the last whole record. */
  public void abandon() {
    records.resize(ends[count]);
  }

  public void addFrom(Batch other, int index) {
    records.append(other.bytes(), other.start(index), other.length(index));
    added(other.position(index));
  }

  public boolean isFull() {
    return count >= FULL_COUNT || records.size() >= FULL_BYTES;
  }

  public void clear() {
    count = 0;
    records.clear();
  }

  public int count() {
    return count;
  }

  /** The memory that the records take, with their bookkeeping. */
  public long footprint() {
    return records.size() + (long) count * (Integer.BYTES + Long.BYTES);
  }

  public byte[] bytes() {
    return records.bytes();
  }

  public int start(int index) {
    return ends[index];
  }

  public int length(int index) {
    return ends[index + 1] - ends[index];
  }

  public long position(int index) {
    return positions[index];
  }
}
