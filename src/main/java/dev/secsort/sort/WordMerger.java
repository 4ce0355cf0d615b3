package dev.secsort.sort;

import dev.secsort.bytes.Words;

/**
 * Sorts a few distinct, non-negative longs with no branch on their values, since such branches
 * would be mispredicted half the time. Small leaves are sorted by counting, and then merged.
 */
final class WordMerger {
  /** Beyond this, a radix pass costs less than the merges that it saves. */
  static final int MOST_VALUES = 128;

  /** So many values may be read past the last one. */
  static final int LEAF = 8;

  private final long[] one = new long[MOST_VALUES];
  private final long[] other = new long[MOST_VALUES];

  /** Takes more than {@link #LEAF} values. */
  void sort(long[] values, int from, int count) {
    int levels = 32 - Integer.numberOfLeadingZeros((count - 1) / LEAF);
    long[] source = one;
    long[] target = other;
    for (int leaf = 0; leaf < 1 << levels; leaf++) {
      int start = cut(leaf, count, levels);
      sortLeaf(values, from + start, cut(leaf + 1, count, levels) - start, source, start);
    }
    for (int level = levels; level > 1; level--) {
      for (int run = 0; run < 1 << level; run += 2) {
        int start = cut(run, count, level);
        merge(source, start, cut(run + 1, count, level), cut(run + 2, count, level), target, start);
      }
      long[] merged = target;
      target = source;
      source = merged;
    }
    merge(source, 0, cut(1, count, 1), count, values, from);
  }

  /** Where one of 2^level runs starts. No two differ in length by more than one. */
  private static int cut(int run, int count, int level) {
    return (run * count) >>> level;
  }

  /** Each of four to eight values goes to the place that the count of lesser ones gives. */
  private static void sortLeaf(long[] values, int from, int count, long[] target, int at) {
    long a = values[from];
    long b = values[from + 1];
    long c = values[from + 2];
    long d = values[from + 3];
    long e = values[from + 4] | greatestUnless(count > 4);
    long f = values[from + 5] | greatestUnless(count > 5);
    long g = values[from + 6] | greatestUnless(count > 6);
    long h = values[from + 7] | greatestUnless(count > 7);
    for (int i = 0; i < count; i++) {
      long value = values[from + i];
      long lesser =
          Words.below(a, value)
              + Words.below(b, value)
              + Words.below(c, value)
              + Words.below(d, value)
              + Words.below(e, value)
              + Words.below(f, value)
              + Words.below(g, value)
              + Words.below(h, value);
      target[at + (int) lesser] = value;
    }
  }

  private static long greatestUnless(boolean isValue) {
    return isValue ? 0 : Long.MAX_VALUE;
  }

  /**
   * Fills from both ends. Each takes half, and the runs differ in length by at most one, so neither
   * end can pass a run's last value.
   */
  private static void merge(long[] runs, int start, int middle, int end, long[] target, int at) {
    int left = start;
    int right = middle;
    int leftLast = middle - 1;
    int rightLast = end - 1;
    int last = at + end - start - 1;
    int half = (end - start) >>> 1;
    for (int i = 0; i < half; i++) {
      long difference = runs[left] - runs[right];
      long leftFirst = difference >> 63;
      target[at + i] = runs[right] + (difference & leftFirst);
      left -= (int) leftFirst;
      right += 1 + (int) leftFirst;

      difference = runs[leftLast] - runs[rightLast];
      leftFirst = difference >> 63;
      target[last - i] = runs[leftLast] - (difference & leftFirst);
      rightLast += (int) leftFirst;
      leftLast -= 1 + (int) leftFirst;
    }
    if (((end - start) & 1) != 0) {
      target[at + half] = runs[left <= leftLast ? left : right];
    }
  }
}
