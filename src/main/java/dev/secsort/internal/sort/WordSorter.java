package dev.secsort.internal.sort;

import java.util.Arrays;

/**
 * Sorts non-negative longs by their upper bits, stably, with a most-significant-digit radix sort.
 *
 * <p>Each digit starts at the first bit in which the values differ, so constant bits cost nothing.
 * Small buckets go to a {@link WordMerger}. Needs a second array as long as the first.
 */
final class WordSorter {
  /** A digit has this many bits fewer than the count, which leaves buckets that merge well. */
  private static final int BUCKET_BITS = 3;

  /** The counters of a wider digit would leave the first-level cache. */
  private static final int WIDEST_DIGIT = 12;

  /** A pass settles at least four bits. */
  private static final int DEEPEST = 64 / 4 + 1;

  private static final long ASCENDING = 0;
  private static final long DESCENDING = -1;

  private final WordMerger merger = new WordMerger();
  private final int[][] countersAtDepth = new int[DEEPEST][];
  private long[] spare = {};

  /**
   * The lowest {@code lowBits} bits must already ascend among values that are otherwise equal. The
   * array must have {@link WordMerger#LEAF} places to spare.
   */
  void sort(long[] values, int from, int to, int lowBits) {
    sort(values, from, to, lowBits, 0);
  }

  private void sort(long[] values, int from, int to, int lowBits, int depth) {
    if (to - from <= WordMerger.LEAF) {
      insertionSort(values, from, to);
    } else if (isOrdered(values, from, to, 0, DESCENDING)) {
      reverse(values, from, to);
    } else if (!isOrdered(values, from, to, 0, ASCENDING)) {
      if (to - from <= WordMerger.MOST_VALUES) {
        merger.sort(values, from, to - from);
      } else if (isOrdered(values, from, to, lowBits, DESCENDING)) {
        reverseKeepingTies(values, from, to, lowBits);
      } else {
        distribute(values, from, to, lowBits, depth);
      }
    }
  }

  /** Looks at four at a time, so that values in no order nearly always fail the first look. */
  private static boolean isOrdered(long[] values, int from, int to, int lowBits, long direction) {
    for (int next = from + 1; next < to; next += 4) {
      int i = Math.min(next, to - 4);
      long a = values[i - 1] >>> lowBits ^ direction;
      long b = values[i] >>> lowBits ^ direction;
      long c = values[i + 1] >>> lowBits ^ direction;
      long d = values[i + 2] >>> lowBits ^ direction;
      long e = values[i + 3] >>> lowBits ^ direction;
      if (((b - a) | (c - b) | (d - c) | (e - d)) < 0) {
        return false;
      }
    }
    return true;
  }

  private static void reverseKeepingTies(long[] values, int from, int to, int lowBits) {
    int start = from;
    for (int end = from + 1; end <= to; end++) {
      if (end == to || values[end] >>> lowBits != values[start] >>> lowBits) {
        reverse(values, start, end);
        start = end;
      }
    }
    reverse(values, from, to);
  }

  private static void reverse(long[] values, int from, int to) {
    for (int low = from, high = to - 1; low < high; low++, high--) {
      long value = values[low];
      values[low] = values[high];
      values[high] = value;
    }
  }

  private void distribute(long[] values, int from, int to, int lowBits, int depth) {
    long first = values[from];
    long difference = 0;
    for (int i = from + 1; i < to; i++) {
      difference |= values[i] ^ first;
    }
    int spanBits = 64 - Long.numberOfLeadingZeros(difference);
    long base = first >>> spanBits << spanBits;
    long greatest = base + (1L << spanBits) - 1;
    if (to - from > (1 << WIDEST_DIGIT)) {
      // Worth two more passes: a narrow span may lie across a high power of two.
      base = least(values, from, to, 0) >>> lowBits << lowBits;
      greatest = least(values, from, to, Long.MAX_VALUE);
      spanBits = 64 - Long.numberOfLeadingZeros(greatest - base);
    }
    int digitBits =
        Math.min(WIDEST_DIGIT, 32 - Integer.numberOfLeadingZeros(to - from) - BUCKET_BITS);
    int shift = Math.max(lowBits, spanBits - digitBits);
    int buckets = (int) ((greatest - base) >>> shift) + 1;
    int[] counters = counters(depth, buckets);
    count(values, from, to, base, shift, counters, buckets);
    move(values, from, to, base, shift, counters);
    int start = from;
    for (int bucket = 0; bucket < buckets && shift > lowBits; bucket++) {
      int end = from + counters[bucket];
      if (end - start > 1) {
        sort(values, start, end, lowBits, depth + 1);
      }
      start = end;
    }
  }

  /** The least value; or, if {@code flip} inverts their order, the greatest. */
  private static long least(long[] values, int from, int to, long flip) {
    long least = Long.MAX_VALUE;
    for (int i = from; i < to; i++) {
      if ((values[i] ^ flip) < least) {
        least = values[i] ^ flip;
      }
    }
    return least ^ flip;
  }

  private int[] counters(int depth, int buckets) {
    if (countersAtDepth[depth] == null) {
      countersAtDepth[depth] = new int[1 << WIDEST_DIGIT];
    }
    Arrays.fill(countersAtDepth[depth], 0, buckets, 0);
    return countersAtDepth[depth];
  }

  /** Sets each counter to its bucket's start. */
  private static void count(
      long[] values, int from, int to, long base, int shift, int[] counters, int buckets) {
    for (int i = from; i < to; i++) {
      counters[(int) ((values[i] - base) >>> shift)]++;
    }
    int start = 0;
    for (int bucket = 0; bucket < buckets; bucket++) {
      int count = counters[bucket];
      counters[bucket] = start;
      start += count;
    }
  }

  private void move(long[] values, int from, int to, long base, int shift, int[] starts) {
    if (spare.length < to - from) {
      spare = new long[values.length];
    }
    long[] moved = spare;
    for (int i = from; i < to; i++) {
      long value = values[i];
      moved[starts[(int) ((value - base) >>> shift)]++] = value;
    }
    System.arraycopy(moved, 0, values, from, to - from);
  }

  private static void insertionSort(long[] values, int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long value = values[i];
      int place = i;
      while (place > from && values[place - 1] > value) {
        values[place] = values[place - 1];
        place--;
      }
      values[place] = value;
    }
  }
}
