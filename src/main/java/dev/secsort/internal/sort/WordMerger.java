package dev.secsort.internal.sort;

/**
 * Sorts a few distinct, non-negative longs with no branch on their values, since such branches
 * would be mispredicted half the time. Small leaves go through a sorting network, and are then
 * merged.
 */
final class WordMerger {
  /** Beyond this, a radix pass costs less than the merges that it saves. */
  static final int MOST_VALUES = 128;

  /** So many values may be read past the last one. */
  static final int LEAF = 8;

  private final long[] one = new long[MOST_VALUES + LEAF];
  private final long[] other = new long[MOST_VALUES + LEAF];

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

  /** Sorts four to eight values by the shortest network for eight, and writes eight. */
  private static void sortLeaf(long[] values, int from, int count, long[] target, int at) {
    long a = values[from];
    long b = values[from + 1];
    long c = values[from + 2];
    long d = values[from + 3];
    long e = values[from + 4] | greatestUnless(4, count);
    long f = values[from + 5] | greatestUnless(5, count);
    long g = values[from + 6] | greatestUnless(6, count);
    long h = values[from + 7] | greatestUnless(7, count);
    long over;
    over = excess(a, c);
    a -= over;
    c += over;
    over = excess(b, d);
    b -= over;
    d += over;
    over = excess(e, g);
    e -= over;
    g += over;
    over = excess(f, h);
    f -= over;
    h += over;
    over = excess(a, e);
    a -= over;
    e += over;
    over = excess(b, f);
    b -= over;
    f += over;
    over = excess(c, g);
    c -= over;
    g += over;
    over = excess(d, h);
    d -= over;
    h += over;
    over = excess(a, b);
    a -= over;
    b += over;
    over = excess(c, d);
    c -= over;
    d += over;
    over = excess(e, f);
    e -= over;
    f += over;
    over = excess(g, h);
    g -= over;
    h += over;
    over = excess(c, e);
    c -= over;
    e += over;
    over = excess(d, f);
    d -= over;
    f += over;
    over = excess(b, e);
    b -= over;
    e += over;
    over = excess(d, g);
    d -= over;
    g += over;
    over = excess(b, c);
    b -= over;
    c += over;
    over = excess(d, e);
    d -= over;
    e += over;
    over = excess(f, g);
    f -= over;
    g += over;
    target[at + 0] = a;
    target[at + 1] = b;
    target[at + 2] = c;
    target[at + 3] = d;
    target[at + 4] = e;
    target[at + 5] = f;
    target[at + 6] = g;
    target[at + 7] = h;
  }

  /** By how much one value is above another; else 0. Moving that across puts them in order. */
  private static long excess(long one, long other) {
    long difference = one - other;
    return difference & ~(difference >> 63);
  }

  private static long greatestUnless(int place, int count) {
    return (long) (count - 1 - place) >> 63 >>> 1;
  }

  /**
   * Fills from both ends. Each takes half, and the runs differ in length by at most one, so neither
   * end can pass a run's last value. The places in the right run are worked out from those in the
   * left, which leaves few enough variables for the registers.
   */
  private static void merge(long[] runs, int start, int middle, int end, long[] target, int at) {
    int firsts = start + middle - at; // Always left + right - place.
    int lasts = middle + end - 2 + at; // Always leftLast + rightLast + place.
    int mirror = 2 * at + end - start - 1; // The sum of the two places being filled.
    int left = start;
    int leftLast = middle - 1;
    int place = at;
    for (; place < (mirror + 1) >>> 1; place++) {
      long rightValue = runs[firsts + place - left];
      long difference = runs[left] - rightValue;
      long leftFirst = difference >> 63;
      target[place] = rightValue + (difference & leftFirst);
      left -= (int) leftFirst;

      rightValue = runs[lasts - place - leftLast];
      difference = rightValue - runs[leftLast];
      long leftAfter = difference >> 63;
      target[mirror - place] = rightValue - (difference & leftAfter);
      leftLast += (int) leftAfter;
    }
    if (2 * place == mirror) {
      target[place] = runs[left <= leftLast ? left : firsts + place - left];
    }
  }
}
