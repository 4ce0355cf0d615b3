package dev.secsort.internal.order;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * The order-preserving encoding of exact decimal numbers of any length.
 *
 * <p>A positive number is 0.DIGITS x 10^E, with no zero at either end of DIGITS. Its first byte is
 * {@code AA} + E; for E outside -40 to 81 it is {@code 81} or {@code FC}, followed by E as an
 * integer. Then each digit takes half a byte, as digit + 1, and a zero half ends the number. A
 * negative number is its magnitude, inverted.
 *
 * <pre>
 * -inf = 02    -12.5 = 53 DC 9F    0 = 80    0.07 = A9 80    12.5 = AC 23 60    inf = FD
 * </pre>
 */
public final class DecimalKeys {
  static final int NEGATIVE_INFINITY = 0x02;
  static final int INFINITY = 0xFD;

  private static final int ZERO = 0x80;
  private static final int TINY = 0x81;
  private static final int EXPONENT_BIAS = 0xAA;
  private static final int HUGE = 0xFC;
  private static final long EACH_HALF_BYTE = 0x1111111111111111L;

  private DecimalKeys() {}

  public static void write(BigDecimal value, ByteSink out) {
    byte[] digits = value.unscaledValue().abs().toString().getBytes(US_ASCII);
    write(value.signum() < 0, digits, digits.length, (long) digits.length - value.scale(), out);
  }

  /** Writes 0.DIGITS x 10^exponent from ASCII digits, which may have zeros at either end. */
  static void write(boolean negative, byte[] digits, int count, long exponent, ByteSink out) {
    int first = 0;
    int end = count;
    while (first < end && digits[first] == '0') {
      first++;
    }
    while (first < end && digits[end - 1] == '0') {
      end--;
    }
    if (first == end) {
      out.write(ZERO);
      return;
    }
    int start = out.size();
    writeExponent(exponent - first, out);
    for (int at = first; at <= end; at += 2) {
      out.write(halfByte(digits, at, end) << 4 | halfByte(digits, at + 1, end));
    }
    if (negative) {
      KeyFormat.invert(out, start);
    }
  }

  /**
   * The bytes after the first, for up to 15 digits that are packed from the top of a word at half a
   * byte each, with no leading zero.
   */
  static long restOf(long digits) {
    long upToLastNonZero = digits | -digits;
    return digits + (upToLastNonZero >>> 3 & EACH_HALF_BYTE);
  }

  static int firstByte(long rest, int exponent) {
    return rest == 0 ? ZERO : EXPONENT_BIAS + exponent;
  }

  /** The length of the whole encoding that has this {@link #restOf rest}. */
  static int length(long rest) {
    int digits = 16 - (Long.numberOfTrailingZeros(rest) >>> 2);
    return rest == 0 ? 1 : 2 + (digits >>> 1);
  }

  /** The sign of a number, from the first byte of its ascending key. */
  static int signum(byte first) {
    return Integer.signum((first & 0xFF) - ZERO);
  }

  /** Undoes {@link #restOf}. */
  static long digitsOf(long rest) {
    long either = rest | rest >>> 2;
    return rest - ((either | either >>> 1) & EACH_HALF_BYTE);
  }

  /** How many digits a positive integer has, if at most 15, from its first byte. */
  static long wholeDigits(long firstByte) {
    return (firstByte - EXPONENT_BIAS) & 15;
  }

  /**
   * Whether a number's text comes, as text, after the digits of its whole part. For a positive
   * integer of up to 15 digits that is its plain spelling; for other values it is still one fixed
   * text.
   *
   * @param key where the number's encoding starts in {@code keys}
   */
  static boolean followsPlainSpelling(byte[] text, int from, int to, byte[] keys, int key) {
    int length = (keys[key] & 0xFF) - EXPONENT_BIAS;
    long halves = Words.bigEndian(keys, key + 1);
    for (int digit = 0; digit < Math.min(length, to - from); digit++) {
      halves = halves >>> 60 == 0 ? 0 : halves; // Only zeros follow the end mark.
      int plain = '0' + Math.max(0, (int) (halves >>> 60) - 1);
      if ((text[from + digit] & 0xFF) != plain) {
        return (text[from + digit] & 0xFF) > plain;
      }
      halves <<= 4;
    }
    return to - from > length;
  }

  /** Reads the key of a finite number, masked by {@code flip}, with as few decimals as it has. */
  public static void read(byte[] bytes, int at, long flip, Decimal into) {
    int first = (bytes[at] ^ (int) flip) & 0xFF;
    if (first == ZERO) {
      into.set(0, 0);
      return;
    }
    long sign = first < ZERO ? -1 : 0;
    long mask = flip ^ sign;
    first = (first ^ (int) sign) & 0xFF;
    long halves = Words.bigEndian(bytes, at + 1) ^ mask;
    long either = halves | halves >>> 2;
    int count = Long.numberOfLeadingZeros(~(either | either >>> 1) & EACH_HALF_BYTE) >>> 2;
    int exponent = first - EXPONENT_BIAS;
    if (count == 16 || exponent > 16 || first == TINY) {
      readLong(bytes, at, mask, sign < 0, into);
      return;
    }
    int width = Math.max(count, exponent);
    long digits = digitsOf(halves & ~(-1L >>> (count << 2))) >>> (64 - (width << 2));
    digits = (digits & 0x0F0F0F0F0F0F0F0FL) + 10 * (digits >>> 4 & 0x0F0F0F0F0F0F0F0FL);
    digits = (digits & 0x00FF00FF00FF00FFL) + 100 * (digits >>> 8 & 0x00FF00FF00FF00FFL);
    digits = (digits & 0x0000FFFF0000FFFFL) + 10_000 * (digits >>> 16 & 0x0000FFFF0000FFFFL);
    digits = (digits & 0xFFFFFFFFL) + 100_000_000 * (digits >>> 32);
    into.set((digits ^ sign) - sign, width - exponent);
  }

  /** Takes any number. {@code mask} turns its bytes into those of its magnitude. */
  private static void readLong(byte[] bytes, int key, long mask, boolean negative, Decimal into) {
    int first = (bytes[key] ^ (int) mask) & 0xFF;
    int at = key + 1;
    long exponent = (long) first - EXPONENT_BIAS;
    if (first == TINY || first == HUGE) {
      exponent = KeyFormat.readInteger(bytes, at, mask);
      at += KeyFormat.integerLength(bytes[at]);
    }
    int count = 0;
    long digits = 0;
    for (int half; (half = halfByteAt(bytes, at, count, mask)) != 0; count++) {
      digits = 10 * digits + half - 1;
    }
    int scale = Math.toIntExact(count - exponent);
    if (count <= 18) {
      into.set(negative ? -digits : digits, scale);
      return;
    }
    StringBuilder text = new StringBuilder(negative ? "-" : "");
    for (int digit = 0; digit < count; digit++) {
      text.append(halfByteAt(bytes, at, digit, mask) - 1);
    }
    into.setBig(new BigDecimal(new BigInteger(text.toString()), scale));
  }

  private static int halfByteAt(byte[] bytes, int from, int index, long mask) {
    return (bytes[from + index / 2] ^ (int) mask) >>> (index % 2 == 0 ? 4 : 0) & 0xF;
  }

  private static void writeExponent(long exponent, ByteSink out) {
    int first = (int) Math.max(TINY, Math.min(HUGE, EXPONENT_BIAS + exponent));
    out.write(first);
    if (first == TINY || first == HUGE) {
      KeyFormat.writeInteger(exponent, out);
    }
  }

  private static int halfByte(byte[] digits, int at, int end) {
    return at < end ? digits[at] - '0' + 1 : 0;
  }
}
