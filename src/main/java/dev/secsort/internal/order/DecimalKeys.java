package dev.secsort.internal.order;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import java.math.BigDecimal;

/**
 * The order-preserving encoding of exact decimal numbers of any length.
 *
 * <p>A positive number is 0.DIGITS x 10^E, with no zero at either end of DIGITS. Its first byte is
 * {@code AA} + E; for E outside -40 to 81 it is {@code 81} or {@code FC}, followed by E as an
 * integer. Then each digit takes half a byte, as digit + 1, and a zero half ends the number. A
 * negative number is its magnitude, inverted.
 *
 * <pre>
 * -inf = 02    -12.5 = 53 DC 9F    0 = 80    0.07 = A9 80    12.5 = AC 23 60    inf = FD    NaN = FE
 * </pre>
 */
public final class DecimalKeys {
  static final int NEGATIVE_INFINITY = 0x02;
  static final int INFINITY = 0xFD;
  static final int NOT_A_NUMBER = 0xFE;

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
