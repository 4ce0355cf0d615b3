package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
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
  /** The most shared bytes to skip in one go. So much may be read past a shorter key's end. */
  private static final int LONGEST_SKIP = 64;

  /** Records are fetched so far ahead of the cursor, to be there when their stretch is sorted. */
  private static final int FETCH_AHEAD = 128;

  /** An entry then has room for at most the seven key bytes that are loaded. */
  private static final int FEWEST_OFFSET_BITS = 7;

  private final ByteSink records = new ByteSink();
  private final WordSorter sorter = new WordSorter();
  private long[] entries = new long[64];
  private int count;
  private int offsetBits;

  /**
   * Stretches left to sort, as (from, to, depth), the first on top. Recursion could go as deep as a
   * key is long.
   */
  private int[] pending = new int[3 * 64];

  private int pendingSize;

  /** Makes room for whole records, which the caller writes at {@link #size} and then takes in. */
  byte[] reserve(int length) {
    return records.reserve(length + LONGEST_SKIP);
  }

  int size() {
    return records.size();
  }

  void takeIn(int length) {
    byte[] bytes = records.bytes();
    int at = records.size();
    int end = at + length;
    records.resize(end);
    while (at < end) {
      if (count + WordMerger.LEAF == entries.length) {
        entries = Arrays.copyOf(entries, count + (count >> 1));
      }
      at = enter(bytes, at, end);
    }
  }

  /** Makes entries while there is room, and returns the first record that has none. */
  private int enter(byte[] bytes, int from, int end) {
    long[] offsets = entries;
    int at = from;
    int next = count;
    for (; next < offsets.length - WordMerger.LEAF && at < end; next++) {
      offsets[next] = at;
      at = Records.next(bytes, at);
    }
    count = next;
    return at;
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
    pendingSize = 0;
  }

  /** Sorts as the cursor moves, so that records are still in cache when they are handed on. */
  RecordCursor sort() {
    offsetBits = Math.max(FEWEST_OFFSET_BITS, 32 - Integer.numberOfLeadingZeros(records.size()));
    if (count > 1) {
      push(0, count, 0);
    }
    return new Sorted();
  }

  /** Finishes the entries before {@code end}, and perhaps some more. */
  private void sortUpTo(int end) {
    while (pendingSize > 0 && pending[pendingSize - 3] < end) {
      pendingSize -= 3;
      sortStretch(pending[pendingSize], pending[pendingSize + 1], pending[pendingSize + 2]);
    }
  }

  private int offsetMask() {
    return (int) ((1L << offsetBits) - 1);
  }

  /** Sorts records whose keys agree on their first {@code depth} bytes. */
  private void sortStretch(int from, int to, int depth) {
    byte[] bytes = records.bytes();
    int first = (int) entries[from] & offsetMask();
    // No key is a prefix of another, so where one key has ended, all that match it have.
    int keyLength = Records.keyLength(bytes, first);
    int at = depth;
    while (at < keyLength) {
      // Three keys give a guess at the bytes that all share, which loading then checks.
      int guess = Math.min(keyLength - at, LONGEST_SKIP);
      guess = sharedBytes(first, (int) entries[to - 1] & offsetMask(), at, guess);
      guess = sharedBytes(first, (int) entries[(from + to) >>> 1] & offsetMask(), at, guess);
      int shared = load(from, to, at, guess);
      at += shared;
      if (shared < guess) {
        load(from, to, at, 0);
      } else if (guess == LONGEST_SKIP || at == keyLength) {
        continue;
      }
      sorter.sort(entries, from, to, offsetBits);
      pushTies(from, to, at + ((63 - offsetBits) >>> 3));
      return;
    }
  }

  /** How many bytes two keys share from {@code depth} on, up to {@code most}. */
  private int sharedBytes(int one, int other, int depth, int most) {
    byte[] bytes = records.bytes();
    int left = Records.keyStart(bytes, one) + depth;
    int right = Records.keyStart(bytes, other) + depth;
    int shared = 0;
    int more;
    do {
      more =
          Words.firstFlagged(
              Words.littleEndian(bytes, left + shared) ^ Words.littleEndian(bytes, right + shared),
              Words.littleEndian(bytes, left + shared + 8)
                  ^ Words.littleEndian(bytes, right + shared + 8));
      shared += more;
    } while (more == 16 && shared < most);
    return Math.min(shared, most);
  }

  /**
   * Puts into the entries the key bytes that follow {@code skip} more after {@code depth}. Returns
   * how many of the skipped bytes all keys share; unless that is all of them, the entries are of no
   * use.
   */
  private int load(int from, int to, int depth, int skip) {
    byte[] bytes = records.bytes();
    long[] words = entries;
    int offsetMask = offsetMask();
    int firstKey = Records.keyStart(bytes, (int) words[from] & offsetMask) + depth;
    long first = Words.littleEndian(bytes, firstKey);
    long difference = 0;
    for (int i = from; i < to; i++) {
      int record = (int) words[i] & offsetMask;
      int key = Records.keyStart(bytes, record) + depth;
      difference |= Words.littleEndian(bytes, key) ^ first;
      long word =
          Words.shortPrefix(bytes, key + skip, Records.keyLength(bytes, record) - depth - skip);
      words[i] = (word >>> 1 & ~(long) offsetMask) | record;
    }
    int shared = Long.numberOfTrailingZeros(difference) >>> 3;
    for (int done = Long.BYTES; shared == done && done < skip; done += Long.BYTES) {
      shared += sharedInWord(from, to, depth + done);
    }
    return Math.min(shared, skip);
  }

  private int sharedInWord(int from, int to, int depth) {
    byte[] bytes = records.bytes();
    int offsetMask = offsetMask();
    long first =
        Words.littleEndian(
            bytes, Records.keyStart(bytes, (int) entries[from] & offsetMask) + depth);
    long difference = 0;
    for (int i = from + 1; i < to; i++) {
      int key = Records.keyStart(bytes, (int) entries[i] & offsetMask);
      difference |= Words.littleEndian(bytes, key + depth) ^ first;
    }
    return Long.numberOfTrailingZeros(difference) >>> 3;
  }

  private void pushTies(int from, int to, int depth) {
    long[] words = entries;
    int end = to;
    while (end > from + 1) {
      long least = words[end - 1] & ~(long) offsetMask();
      int start = end - 1;
      while (start > from && words[start - 1] >= least) {
        start--;
      }
      if (end - start > 1) {
        push(start, end, depth);
      }
      end = start;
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

  private final class Sorted implements RecordCursor {
    private final byte[] bytes = records.bytes();
    private final int offsetMask = offsetMask();
    private int index = -1;

    /** Keeps the early loads from being optimized away; Java has no prefetch. */
    @SuppressWarnings("UnusedVariable")
    private int fetched;

    @Override
    public boolean next() {
      sortUpTo(++index + 1);
      return index < count;
    }

    @Override
    public byte[] bytes() {
      return bytes;
    }

    @Override
    public int at() {
      return (int) entries[index] & offsetMask;
    }

    @Override
    public void drainTo(RecordSink sink) {
      int[] batch = new int[Math.min(count, Slices.MOST_ROWS)];
      while (index + 1 < count) {
        int size = Math.min(batch.length, count - index - 1);
        int end = index + 1 + size;
        fetch(Math.min(count, index + 1 + FETCH_AHEAD), Math.min(count, end + FETCH_AHEAD));
        sortUpTo(end);
        takeOffsets(batch, size);
        sink.acceptAll(bytes, batch, 0, size);
      }
    }

    /** A loop this short has many cache misses under way at once. */
    private void fetch(int from, int to) {
      long[] words = entries;
      int seen = 0;
      for (int i = from; i < to; i++) {
        int record = (int) words[i] & offsetMask;
        seen += bytes[record] + bytes[record + Words.SLACK];
      }
      fetched = seen;
    }

    private void takeOffsets(int[] batch, int size) {
      for (int i = 0; i < size; i++) {
        batch[i] = (int) entries[index + 1 + i] & offsetMask;
      }
      index += size;
    }
  }
}
