package dev.secsort.sort;

import java.util.Arrays;

/**
 * Sorts non-negative longs by their upper bits, stably, with a most-significant-digit radix sort.
 *
 * <p>Each digit is taken from the span between the least and greatest value, so constant bits cost
 * nothing, and is about as wide as the count's logarithm, so most buckets end with a value or two.
 * Needs a second array as long as the first.
 */
final class WordSorter {
  /** Up to here, insertion sort beats setting up a pass. */
  private static final int INSERTION_LIMIT = 20;

  /** The counters of a wider digit would leave the first-level cache. */
  private static final int WIDEST_DIGIT = 12;

  /** A pass settles at least five bits, since it sorts more than 16 values. */
  private static final int DEEPEST = 64 / 5 + 1;

  private final int[][] countersAtDepth = new int[DEEPEST][];
  private long[] spare = {};

  /** The lowest {@code lowBits} bits must already ascend among values that are otherwise equal. */
  void sort(long[] values, int from, int to, int lowBits) {
    if (to - from > INSERTION_LIMIT) {
      if (spare.length < to - from) {
        spare = new long[values.length];
      }
      distribute(values, from, to, lowBits, 0);
    }
    insertionSort(values, from, to);
  }

  /** Leaves each value within {@link #INSERTION_LIMIT} places of its own. */
  private void distribute(long[] values, int from, int to, int lowBits, int depth) {
    long first = values[from];
    long difference = 0;
    long descents = 0;
    for (int i = from + 1; i < to; i++) {
      difference |= values[i] ^ first;
      descents |= values[i] - values[i - 1];
    }
    if (descents >= 0) {
      return;
    }
    int spanBits = 64 - Long.numberOfLeadingZeros(difference);
    long base = first >>> spanBits << spanBits;
    long greatest = base + (1L << spanBits) - 1;
    if (to - from > (1 << WIDEST_DIGIT)) {
      base = least(values, from, to, 0) >>> lowBits << lowBits;
      greatest = least(values, from, to, Long.MAX_VALUE);
      spanBits = 64 - Long.numberOfLeadingZeros(greatest - base);
    }
    int digitBits = Math.min(WIDEST_DIGIT, 32 - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(lowBits, spanBits - digitBits);
    int buckets = (int) ((greatest - base) >>> shift) + 1;
    int[] counters = counters(depth, buckets);
    boolean crowded = count(values, from, to, base, shift, counters, buckets);
    move(values, from, to, base, shift, counters);
    if (crowded && shift > lowBits) {
      int start = from;
      for (int bucket = 0; bucket < buckets; bucket++) {
        int end = from + counters[bucket];
        if (end - start > INSERTION_LIMIT) {
          distribute(values, start, end, lowBits, depth + 1);
        }
        start = end;
      }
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

  /** Sets each counter to its bucket's start, and says whether any bucket needs another pass. */
  private static boolean count(
      long[] values, int from, int to, long base, int shift, int[] counters, int buckets) {
    for (int i = from; i < to; i++) {
      counters[(int) ((values[i] - base) >>> shift)]++;
    }
    int start = 0;
    int room = 0;
    for (int bucket = 0; bucket < buckets; bucket++) {
      int count = counters[bucket];
      counters[bucket] = start;
      start += count;
      room |= INSERTION_LIMIT - count;
    }
    return room < 0;
  }

  private void move(long[] values, int from, int to, long base, int shift, int[] starts) {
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
