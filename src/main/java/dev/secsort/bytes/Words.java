package dev.secsort.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Reads and writes byte arrays eight bytes at a time.
 *
 * <p>A word may reach past the bytes that matter, so every array given to this class must have
 * {@link #SLACK} spare bytes after them. What the spare bytes hold never affects a result.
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

  /** Copies bytes, and may overwrite up to {@link #SLACK} more after them. */
  public static void copy(byte[] source, int from, byte[] target, int to, int length) {
    if (length > SLACK) {
      System.arraycopy(source, from, target, to, length);
      return;
    }
    putLittleEndian(target, to, littleEndian(source, from));
    putLittleEndian(target, to + 8, littleEndian(source, from + 8));
    putLittleEndian(target, to + 16, littleEndian(source, from + 16));
    putLittleEndian(target, to + 24, littleEndian(source, from + 24));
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
    long hash = length;
    int at = from;
    int rest = length;
    for (; rest > 24; rest -= 8, at += 8) {
      hash = mix(hash, littleEndian(bytes, at));
    }
    hash = mix(hash, prefix(bytes, at, rest));
    hash = mix(hash, prefix(bytes, at + 8, Math.max(rest - 8, 0)));
    return mix(hash, prefix(bytes, at + 16, Math.max(rest - 16, 0)));
  }

  /** Folds one more word into a hash. */
  public static long mix(long hash, long word) {
    long product = (hash + word + 1) * GOLDEN_RATIO;
    return product ^ (product >>> 32);
  }
}
