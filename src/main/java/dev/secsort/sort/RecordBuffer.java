package dev.secsort.sort;

import dev.secsort.bytes.ByteSink;
import dev.secsort.bytes.Words;
import java.util.Arrays;

/**
 * Sorts records in memory by key, stably.
 *
 * <p>Records never move. Each has one long: its offset below, and the next few bytes of its key
 * above. Those longs are radix sorted, and each stretch that still ties is loaded with later bytes
 * and sorted again; bytes that a whole stretch shares are skipped. Offsets ascend in input order,
 * which makes the sort stable. Memory is the records plus 16 bytes for each.
 */
final class RecordBuffer {
  private final ByteSink records = new ByteSink();
  private final WordSorter sorter = new WordSorter();
  private long[] entries = new long[64];
  private int count;
  private int offsetBits;

  /** Stretches left to sort, as (from, to, depth). Recursion could go as deep as a key is long. */
  private int[] pending = new int[3 * 64];

  private int pendingSize;

  /** Makes room for whole records, which the caller writes at {@link #size} and then takes in. */
  byte[] reserve(int length) {
    return records.reserve(length);
  }

  int size() {
    return records.size();
  }

  void takeIn(int length) {
    byte[] bytes = records.bytes();
    int at = records.size();
    int end = at + length;
    records.resize(end);
    for (; at < end; at = Records.next(bytes, at)) {
      if (count == entries.length) {
        entries = Arrays.copyOf(entries, count + (count >> 1));
      }
      entries[count++] = at;
    }
  }

  void add(byte[] source, int from, int length) {
    System.arraycopy(source, from, reserve(length), size(), length);
    takeIn(length);
  }

  long footprint() {
    return records.size() + (long) ExternalSorter.BYTES_AN_ENTRY * count;
  }

  void clear() {
    records.clear();
    count = 0;
  }

  RecordCursor sort() {
    offsetBits = 32 - Integer.numberOfLeadingZeros(records.size());
    if (count > 1) {
      push(0, count, 0);
    }
    while (pendingSize > 0) {
      pendingSize -= 3;
      sortStretch(pending[pendingSize], pending[pendingSize + 1], pending[pendingSize + 2]);
    }
    return new Sorted(records.bytes(), entries, count, offsetMask());
  }

  private int offsetMask() {
    return (int) ((1L << offsetBits) - 1);
  }

  /** Sorts records whose keys agree on their first {@code depth} bytes. */
  private void sortStretch(int from, int to, int depth) {
    // No key is a prefix of another, so where one key has ended, all that match it have.
    int keyLength = Records.keyLength(records.bytes(), (int) entries[from] & offsetMask());
    int keyBits = 63 - offsetBits;
    int at = depth;
    while (at < keyLength) {
      long difference = load(from, to, at);
      int sharedBytes = Long.numberOfLeadingZeros(difference) >>> 3;
      // A few shared bytes are worth loading again for only when they are most of what fits.
      if (2 * sharedBytes < keyBits >>> 3) {
        sorter.sort(entries, from, to, offsetBits);
        pushTies(from, to, at + (keyBits >>> 3));
        return;
      }
      at += sharedBytes;
    }
  }

  /** Puts the key bytes from {@code depth} on into the entries, and returns where they differ. */
  private long load(int from, int to, int depth) {
    byte[] bytes = records.bytes();
    long[] words = entries;
    int offsetMask = offsetMask();
    long first = keyWord(bytes, (int) words[from] & offsetMask, depth);
    long difference = 0;
    for (int i = from; i < to; i++) {
      int record = (int) words[i] & offsetMask;
      long word = keyWord(bytes, record, depth);
      difference |= word ^ first;
      words[i] = (word >>> 1 & ~(long) offsetMask) | record;
    }
    return difference;
  }

  private static long keyWord(byte[] bytes, int record, int depth) {
    int keyStart = Records.keyStart(bytes, record);
    return Words.prefix(bytes, keyStart + depth, Records.keyLength(bytes, record) - depth);
  }

  private void pushTies(int from, int to, int depth) {
    long[] words = entries;
    int start = from;
    for (int i = from + 1; i <= to; i++) {
      if (i == to || (words[i] ^ words[start]) >>> offsetBits != 0) {
        if (i - start > 1) {
          push(start, i, depth);
        }
        start = i;
      }
    }
  }

  private void push(int from, int to, int depth) {
    if (pendingSize == pending.length) {
      pending = Arrays.copyOf(pending, 2 * pendingSize);
    }
    pending[pendingSize++] = from;
    pending[pendingSize++] = to;
    pending[pendingSize++] = depth;
  }

  private static final class Sorted implements RecordCursor {
    private final byte[] bytes;
    private final long[] entries;
    private final int count;
    private final int offsetMask;
    private int index = -1;

    Sorted(byte[] bytes, long[] entries, int count, int offsetMask) {
      this.bytes = bytes;
      this.entries = entries;
      this.count = count;
      this.offsetMask = offsetMask;
    }

    @Override
    public boolean next() {
      return ++index < count;
    }

    @Override
    public byte[] bytes() {
      return bytes;
    }

    @Override
    public int at() {
      return (int) entries[index] & offsetMask;
    }
  }
}
