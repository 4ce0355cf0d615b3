package dev.secsort.internal.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Reads and writes byte arrays eight bytes at a time.
 *
 * <p>A word may reach past the bytes that matter, so every array given to this class must have
 * {@link #SLACK} spare bytes after them. What the spare bytes hold never affects a result.
 *
 * <p>No code may reach further than that by a constant offset, even behind a test of the length.
 * The JIT joins such bounds checks into one, and if that ever fails, it compiles every later use of
 * this class with slower checks.
 */
public final class Words {
  /** Spare bytes at the end of each buffer: the hot loops touch up to four words at once. */
  public static final int SLACK = 32;

  /** Multiply a byte by this to repeat it through a word. */
  public static final long EACH_BYTE = 0x0101010101010101L;

  /** The top bit of every byte. */
  public static final long TOP_BITS = 0x8080808080808080L;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private static final VarHandle BIG_ENDIAN =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LITTLE_ENDIAN =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  /** The word whose unsigned order is the order of its bytes. */
  public static long bigEndian(byte[] bytes, int at) {
    return (long) BIG_ENDIAN.get(bytes, at);
  }

  /** The word whose lowest byte comes first, which suits searching. */
  public static long littleEndian(byte[] bytes, int at) {
    return (long) LITTLE_ENDIAN.get(bytes, at);
  }

  public static void putBigEndian(byte[] bytes, int at, long word) {
    BIG_ENDIAN.set(bytes, at, word);
  }

  public static void putLittleEndian(byte[] bytes, int at, long word) {
    LITTLE_ENDIAN.set(bytes, at, word);
  }

  /** A big-endian word that is zero after its first {@code length} bytes. */
  public static long prefix(byte[] bytes, int at, int length) {
    return bigEndian(bytes, at) & firstBytes(length);
  }

  /** As {@link #prefix}, but of at most seven bytes, which is quicker. */
  public static long shortPrefix(byte[] bytes, int at, int length) {
    return bigEndian(bytes, at) & ~(-1L >>> (Math.min(length, 7) << 3));
  }

  /** A mask of the first {@code count} bytes of a big-endian word; the count is not negative. */
  public static long firstBytes(int count) {
    // No branch, since lengths are unpredictable; a shift by 64 would wrap, hence the second term.
    return ~(-1L >>> (count << 3)) | ((7 - count) >> 31);
  }

  /**
   * Sets the top bit of each byte that is below {@code bound}. Exact up to the lowest such byte;
   * higher ones may be flagged wrongly.
   */
  public static long bytesBelow(long word, int bound) {
    return (word - EACH_BYTE * bound) & ~word & TOP_BITS;
  }

  /** The place of the first flagged byte in two little-endian words, or 16. */
  public static int firstFlagged(long first, long second) {
    int inFirst = Long.numberOfTrailingZeros(first) >>> 3;
    return inFirst + (Long.numberOfTrailingZeros(second) >>> 3 & -(inFirst >>> 3));
  }

  /** 1 if one non-negative word is below another, else 0. It has no branch to mispredict. */
  public static long below(long word, long other) {
    return (word - other) >>> 63;
  }

  /** Copies bytes to a place apart from them, and may overwrite up to {@link #SLACK} more there. */
  public static void copy(byte[] source, int from, byte[] target, int to, int length) {
    copyFourWords(source, from, target, to);
    if (length > 2 * SLACK) {
      System.arraycopy(source, from, target, to, length);
    } else if (length > SLACK) {
      int last = length - SLACK;
      copyFourWords(source, from + last, target, to + last);
    }
  }

  /** The same, but quicker for what is mostly 16 bytes or fewer. */
  public static void copyShort(byte[] source, int from, byte[] target, int to, int length) {
    if (length > 16) {
      copy(source, from, target, to, length);
    } else {
      copyTwoWords(source, from, target, to);
    }
  }

  private static void copyFourWords(byte[] source, int from, byte[] target, int to) {
    copyTwoWords(source, from, target, to);
    copyTwoWords(source, from + 16, target, to + 16);
  }

  private static void copyTwoWords(byte[] source, int from, byte[] target, int to) {
    long first = littleEndian(source, from);
    long second = littleEndian(source, from + 8);
    putLittleEndian(target, to, first);
    putLittleEndian(target, to + 8, second);
  }

  /** Whether two stretches of the same length hold the same bytes. */
  public static boolean equal(byte[] left, int leftAt, byte[] right, int rightAt, int length) {
    int done = 0;
    long difference = 0;
    for (; length - done > 16; done += 8) {
      difference |= littleEndian(left, leftAt + done) ^ littleEndian(right, rightAt + done);
    }
    int rest = length - done;
    difference |=
        (bigEndian(left, leftAt + done) ^ bigEndian(right, rightAt + done)) & firstBytes(rest);
    difference |=
        (bigEndian(left, leftAt + done + 8) ^ bigEndian(right, rightAt + done + 8))
            & firstBytes(Math.max(rest - 8, 0));
    return difference == 0;
  }

  /** A quick hash, for tables and for noticing lost or damaged rows. Not proof against malice. */
  public static long hash(byte[] bytes, int from, int length) {
    if (length < Long.BYTES) {
      return mix(mix(length, prefix(bytes, from, length)), 0);
    }
    // Words that overlap cover up to 24 bytes with no mask and no loop.
    int last = from + length - Long.BYTES;
    long hash = littleEndian(bytes, from) + length;
    int at = from;
    while (last - at > 2 * Long.BYTES) {
      at += Long.BYTES;
      hash = stir(hash) + littleEndian(bytes, at);
    }
    hash = stir(hash) + littleEndian(bytes, (at + last) >>> 1);
    return mix(stir(hash), littleEndian(bytes, last));
  }

  private static long stir(long hash) {
    return Long.rotateLeft(hash * GOLDEN_RATIO, 29);
  }

  /** One of so many places, from the top of a hash. */
  public static int placeAmong(long places, long hash) {
    return (int) (((hash >>> 32) * places) >>> 32);
  }

  /** Folds one more word into a hash. */
  public static long mix(long hash, long word) {
    long product = (hash + word + 1) * GOLDEN_RATIO;
    return product ^ (product >>> 32);
  }
}
