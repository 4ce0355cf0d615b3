package dev.secsort.key;

import dev.secsort.bytes.Words;
import java.util.stream.IntStream;

/**
 * Turns the commonest numbers into keys without a loop: an optional minus, and up to 15 digits,
 * perhaps with a decimal mark in place of one.
 *
 * <p>A <em>result</em> holds the key's length, the flags below, and the value's {@link Fit}.
 *
 * @param integerFit the fit of a number without a mark
 * @param decimalFit that of one whose mark can only be a decimal mark
 * @param likeThousandsFit that of one such as {@code 1.234}
 */
record ShortNumbers(char mark, int integerFit, int decimalFit, int likeThousandsFit) {
  static final int NOT_SHORT = 0;

  /**
   * An integer that does not start with 0, so that its key gives its text. Zero itself is left out,
   * which spares decoding a branch.
   */
  static final int PLAIN = 1 << 4;

  /** Plain, and not negative. */
  static final int ID = 1 << 5;

  static final int LONGEST_KEY = 9;

  private static final int FIT_SHIFT = 6;

  /** The most that fit in a word at half a byte each, with room for the end mark. */
  private static final int MOST_DIGITS = 15;

  /** Masks of so many bytes of a little-endian word. */
  private static final long[] FIRST_BYTES =
      IntStream.range(0, 16)
          .mapToLong(count -> Long.reverseBytes(Words.firstBytes(count)))
          .toArray();

  static int keyLength(int result) {
    return result & (PLAIN - 1);
  }

  static int fit(int result) {
    return result >>> FIT_SHIFT;
  }

  /** Puts a value's key, masked by {@code flip}, if it is such a number; and returns the result. */
  int put(byte[] bytes, int from, int to, long flip, byte[] target, int at) {
    int sign = (((bytes[from] & 0xFF) ^ '-') - 1) >> 31;
    int start = from - sign;
    int length = to - start;
    if (length <= 0 || length > MOST_DIGITS) {
      return NOT_SHORT;
    }
    long high = digitValues(bytes, start, length);
    long packed = pack(high) << 32;
    long highOthers = nonDigits(high);
    long lowOthers = 0;
    if (length > 8) {
      long low = digitValues(bytes, start + 8, length - 8);
      packed |= pack(low);
      lowOthers = nonDigits(low);
    }
    if ((highOthers | lowOthers) == 0) {
      int flags = (-(int) (packed >>> 60) >> 31) & (PLAIN | (ID & ~sign));
      return DecimalFormat.putPacked(sign, flip, packed, length, target, at)
          | flags
          | integerFit << FIT_SHIFT;
    }
    int whole = placeOfMark(highOthers, lowOthers);
    if (whole < 0 || bytes[start + whole] != mark || length == 1) {
      return NOT_SHORT;
    }
    long fraction = -1L >>> (whole << 2);
    packed = (packed & ~fraction) | (packed << 4 & fraction);
    return DecimalFormat.putPacked(sign, flip, packed, whole, target, at)
        | fitOfDecimal(bytes[start], whole, length) << FIT_SHIFT;
  }

  /** The place of the only byte that is no digit, or -1 if there are several. */
  private static int placeOfMark(long highOthers, long lowOthers) {
    return Long.bitCount(highOthers | lowOthers >>> 1) == 1
        ? Words.firstFlagged(highOthers, lowOthers)
        : -1;
  }

  private int fitOfDecimal(byte firstDigit, int whole, int length) {
    boolean likeThousands = length - whole == 4 && whole >= 1 && whole <= 3 && firstDigit != '0';
    return likeThousands ? likeThousandsFit : decimalFit;
  }

  private static long digitValues(byte[] bytes, int at, int length) {
    return (Words.littleEndian(bytes, at) ^ (Words.EACH_BYTE * '0')) & FIRST_BYTES[length & 15];
  }

  private static long nonDigits(long values) {
    return ((values + Words.EACH_BYTE * (0x80 - 10)) | values) & Words.TOP_BITS;
  }

  /** The low halves of eight bytes, side by side, the first on top. Each product joins pairs. */
  private static long pack(long values) {
    long packed = values & 0x0F0F0F0F0F0F0F0FL;
    packed = ((packed * (1 + (1L << 12))) >>> 8) & 0x00FF00FF00FF00FFL;
    packed = ((packed * (1 + (1L << 24))) >>> 16) & 0x0000FFFF0000FFFFL;
    return (packed * (1 + (1L << 48))) >>> 32;
  }
}
