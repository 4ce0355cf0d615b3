package dev.secsort.internal.order;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Makes the keys of the commonest numbers: an optional minus, then digits with at most one decimal
 * mark, in up to 15 bytes. Not thread-safe.
 *
 * <p>A batch takes each step in a loop of its own, since the JIT does plain arithmetic on arrays
 * for several rows at once. A minus goes through the steps as a leading zero.
 */
final class ShortNumbers {
  static final int LONGEST_KEY = 9;

  /** The most digits that fit in a word at half a byte each, with room for the end mark. */
  static final int LONGEST = 15;

  private static final long ZEROS = Words.EACH_BYTE * '0';
  private static final long MINUS = '-' ^ '0';

  /** By a value's length, the masks of its two little-endian words. */
  private static final long[] FRONT_MASKS = masksAfter(0);

  private static final long[] BACK_MASKS = masksAfter(Long.BYTES);

  private final char mark;
  private final int integerMask;
  private final int decimalMask;
  private final int likeThousandsMask;

  /** For each row, how many bytes stand before its mark. Until that is taken, all of them do. */
  private final int[] places = new int[Slices.MOST_ROWS];

  /** Its first eight bytes and the rest, with each digit as its value. */
  private final long[] fronts = new long[Slices.MOST_ROWS];

  private final long[] backs = new long[Slices.MOST_ROWS];

  /** -1 if it is negative, else 0. */
  private final long[] signs = new long[Slices.MOST_ROWS];

  /** A bit for each byte that is no digit: bit 7 of a byte for the fronts, bit 6 for the backs. */
  private final long[] nonDigits = new long[Slices.MOST_ROWS];

  /** Half a byte each, the first on top. */
  private final long[] digits = new long[Slices.MOST_ROWS];

  /** Its key: the first byte, the bytes after that, and the length. */
  private final int[] keyFirsts = new int[Slices.MOST_ROWS];

  private final long[] keyRests = new long[Slices.MOST_ROWS];
  private final int[] keyLengths = new int[Slices.MOST_ROWS];

  /**
   * Takes the {@link FormatMask} of each kind of number.
   *
   * @param decimalMask that of one whose mark can only be a decimal mark
   * @param likeThousandsMask that of one such as {@code 1.234}
   */
  ShortNumbers(char mark, int integerMask, int decimalMask, int likeThousandsMask) {
    this.mark = mark;
    this.integerMask = integerMask;
    this.decimalMask = decimalMask;
    this.likeThousandsMask = likeThousandsMask;
  }

  /** Reads one value as row 0, and returns its mask, or none if it is not a short number. */
  int read(byte[] bytes, int from, int to) {
    load(0, bytes, from, to);
    takeSign(0);
    findNonDigits(0);
    pack(0);
    int mask = takeMark(0, bytes, from);
    makeKey(0, 0);
    return mask;
  }

  /**
   * The same for a batch, whose keys are masked by {@code flip}.
   *
   * @return whether all are integers that do not start with 0, so that their keys give their text
   */
  boolean readAll(Slices values, int count, long flip, int[] masks) {
    boolean areAllShort = loadAll(values, count);
    takeSigns(count);
    findAllNonDigits(count);
    packAll(count);
    boolean areIntegers = areAllShort && hasOnlyDigits(count);
    if (areIntegers) {
      Arrays.fill(masks, 0, count, integerMask);
    } else {
      takeMarks(values, count, masks);
    }
    boolean hasLeadingZeros = makeKeys(count, flip);
    return areIntegers && !hasLeadingZeros;
  }

  /** Whether a short number is only digits, of which the first is not 0. */
  boolean isId(int row) {
    return nonDigits[row] == 0 && digits[row] >>> 60 != 0;
  }

  /** Takes the mask from each number that is no id, which leaves it to the full parser. */
  void keepOnlyIds(int count, int[] masks) {
    for (int row = 0; row < count; row++) {
      if (!isId(row)) {
        masks[row] = FormatMask.NONE;
      }
    }
  }

  /** How many decimals a short number of this length was written with. */
  int decimals(int row, int length) {
    return Math.max(0, length - places[row] - 1);
  }

  /** Puts a short number's key, and returns where that ends. */
  int putKey(int row, byte[] target, int at) {
    target[at] = (byte) keyFirsts[row];
    Words.putBigEndian(target, at + 1, keyRests[row]);
    return at + keyLengths[row];
  }

  private boolean loadAll(Slices values, int count) {
    int outside = 0;
    for (int row = 0; row < count; row++) {
      load(row, values.bytes(), values.from(row), values.to(row));
      outside |= places[row] - 1 | LONGEST - places[row];
    }
    return outside >= 0;
  }

  private void load(int row, byte[] bytes, int from, int to) {
    int length = to - from;
    fronts[row] = (Words.littleEndian(bytes, from) ^ ZEROS) & FRONT_MASKS[length & LONGEST];
    backs[row] = (Words.littleEndian(bytes, from + 8) ^ ZEROS) & BACK_MASKS[length & LONGEST];
    places[row] = length;
  }

  private void takeSigns(int count) {
    for (int row = 0; row < count; row++) {
      takeSign(row);
    }
  }

  /** A minus stays if its word holds only zeros after it, which leaves "-" to the full parser. */
  private void takeSign(int row) {
    long front = fronts[row];
    long sign = -(Words.below((front & 0xFF) ^ MINUS, 1) & Words.below(0, front >>> 8));
    signs[row] = sign;
    fronts[row] = front ^ (sign & MINUS);
  }

  private void findAllNonDigits(int count) {
    for (int row = 0; row < count; row++) {
      findNonDigits(row);
    }
  }

  private void findNonDigits(int row) {
    nonDigits[row] = aboveNine(fronts[row]) | aboveNine(backs[row]) >>> 1;
  }

  /** How many digits a stretch of bytes starts with. */
  static int leadingDigits(byte[] bytes, int from, int to) {
    int at = from;
    long others;
    do {
      others = aboveNine(Words.littleEndian(bytes, at) ^ ZEROS);
      at += Long.numberOfTrailingZeros(others) >>> 3;
    } while (others == 0 && at < to);
    return Math.min(at, to) - from;
  }

  private static long aboveNine(long values) {
    return ((values + Words.EACH_BYTE * (0x80 - 10)) | values) & Words.TOP_BITS;
  }

  private boolean hasOnlyDigits(int count) {
    long any = 0;
    for (int row = 0; row < count; row++) {
      any |= nonDigits[row];
    }
    return any == 0;
  }

  private void packAll(int count) {
    for (int row = 0; row < count; row++) {
      pack(row);
    }
  }

  private void pack(int row) {
    digits[row] = joinDigits(fronts[row]) | joinDigits(backs[row]) >>> 32;
  }

  /** Eight digits at half a byte each, from the top. Each step joins pairs. */
  static long joinDigits(long values) {
    long packed = values & 0x0F0F0F0F0F0F0F0FL;
    packed = (packed << 4 | packed >>> 8) & 0x00FF00FF00FF00FFL;
    packed = (packed << 8 | packed >>> 16) & 0x0000FFFF0000FFFFL;
    return packed << 48 | (packed & 0xFFFF00000000L);
  }

  private void takeMarks(Slices values, int count, int[] masks) {
    for (int row = 0; row < count; row++) {
      masks[row] = takeMark(row, values.bytes(), values.from(row));
    }
  }

  /** Takes any decimal mark out of a row's digits. Returns its mask, or none if it is not short. */
  private int takeMark(int row, byte[] bytes, int from) {
    int length = places[row];
    long others = nonDigits[row];
    if (length == 0 || length > LONGEST || Long.bitCount(others) > 1) {
      return FormatMask.NONE;
    } else if (others == 0) {
      return integerMask;
    }
    int bit = Long.numberOfTrailingZeros(others);
    int place = (bit >>> 3) + (~bit & 1) * Long.BYTES;
    int minus = (int) -signs[row];
    if (bytes[from + place] != mark || length - minus == 1) {
      return FormatMask.NONE;
    }
    long fraction = -1L >>> (place << 2);
    digits[row] = (digits[row] & ~fraction) | (digits[row] << 4 & fraction);
    places[row] = place;
    int whole = place - minus;
    return length - place == 4 && whole >= 1 && whole <= 3 && bytes[from + minus] != '0'
        ? likeThousandsMask
        : decimalMask;
  }

  /** Also says whether it dropped any leading zero that was written as one. */
  private boolean makeKeys(int count, long flip) {
    long leadingZeros = 0;
    for (int row = 0; row < count; row++) {
      leadingZeros |= makeKey(row, flip) + signs[row]; // Less one for a minus.
    }
    return leadingZeros != 0;
  }

  /** Returns how many leading zeros it has dropped. */
  private int makeKey(int row, long flip) {
    int zeros = Long.numberOfLeadingZeros(digits[row]) >>> 2;
    long rest = DecimalKeys.restOf(digits[row] << (zeros << 2));
    long mask = (rest == 0 ? 0 : signs[row]) ^ flip;
    keyFirsts[row] = DecimalKeys.firstByte(rest, places[row] - zeros) ^ (int) mask;
    keyRests[row] = rest ^ mask;
    keyLengths[row] = DecimalKeys.length(rest);
    return zeros;
  }

  private static long[] masksAfter(int skipped) {
    return IntStream.rangeClosed(0, LONGEST)
        .mapToLong(length -> Long.reverseBytes(Words.firstBytes(Math.max(0, length - skipped))))
        .toArray();
  }
}
