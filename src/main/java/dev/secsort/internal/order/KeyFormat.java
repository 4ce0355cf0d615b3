package dev.secsort.internal.order;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;

/**
 * Order-preserving encodings: unsigned comparison of the bytes gives the order of the values.
 *
 * <p>No encoding is a prefix of another of its type, so a key of several parts is their
 * concatenation, and a descending part is its ascending bytes inverted. Every value starts with a
 * byte from {@code 01} to {@code FE}, which leaves {@code 00} and {@code FF} for nulls.
 *
 * <pre>
 * null      00 if first, FF if last; never inverted
 * text      01, the bytes, 00. Inside, 00 is written 01 01 and 01 is written 01 02.
 *             "ab" = 01 61 62 00
 * integer   80 + n, then the n bytes of its value; if negative, 7F - n and its last n bytes.
 *             0 = 80    300 = 82 01 2C    -1 = 7F    -2 = 7E FE
 * double    01, then its 8 bytes with the sign bit flipped, or all bits if negative
 * time      seconds since 1970 as an integer, then 00, or 4 bytes of nanoseconds with the top bit
 *             1970-01-01T00:05:00Z = 82 01 2C 00
 * decimal   see {@link DecimalKeys}
 * size      its unit's rank times its sign as an integer, then its number as a decimal
 * </pre>
 */
public final class KeyFormat {
  public static final int PRESENT = 0x01;
  static final int END = 0x00;

  /** The bytes around a text. */
  static final int TEXT_FRAME = 2;

  private static final int ESCAPE = 0x01;

  private KeyFormat() {}

  public static void writeNull(boolean first, ByteSink out) {
    out.write(first ? 0x00 : 0xFF);
  }

  public static boolean isNull(byte first) {
    return first == 0x00 || first == (byte) 0xFF;
  }

  /** Writes text or any other bytes, from an array that has slack. */
  public static void writeText(byte[] bytes, int from, int to, ByteSink out) {
    int length = to - from;
    if (putUnescaped(bytes, from, length, 0, out.reserve(length + TEXT_FRAME), out.size())) {
      out.resize(out.size() + length + TEXT_FRAME);
      return;
    }
    out.write(PRESENT);
    for (int at = from; at < to; at++) {
      writeTextByte(bytes[at], out);
    }
    out.write(END);
  }

  /** Puts text's key, masked by {@code flip}, unless it needs escapes; and says whether it did. */
  static boolean putUnescaped(
      byte[] bytes, int from, int length, long flip, byte[] target, int at) {
    int done = 0;
    do {
      long first = Words.littleEndian(bytes, from + done);
      long second = Words.littleEndian(bytes, from + done + 8);
      Words.putLittleEndian(target, at + 1 + done, first ^ flip);
      Words.putLittleEndian(target, at + 9 + done, second ^ flip);
      first = Words.bytesBelow(first, ESCAPE + 1);
      second = Words.bytesBelow(second, ESCAPE + 1);
      if ((first | second) != 0 && done + Words.firstFlagged(first, second) < length) {
        return false;
      }
      done += 16;
    } while (done < length);
    target[at] = (byte) (PRESENT ^ flip);
    target[at + 1 + length] = (byte) (END ^ flip);
    return true;
  }

  static void writeTextByte(int value, ByteSink out) {
    if ((value & 0xFF) <= ESCAPE) {
      out.write(ESCAPE);
      out.write(value + 1);
    } else {
      out.write(value);
    }
  }

  public static void writeInteger(long value, ByteSink out) {
    out.reserve(1 + Long.BYTES);
    out.resize(putInteger(value, 0, out.bytes(), out.size()));
  }

  /** Puts a key, masked by {@code flip}, in an array that has slack, and returns its end. */
  private static int putInteger(long value, long flip, byte[] target, int at) {
    long sign = value >> 63;
    int length = (71 - Long.numberOfLeadingZeros(value ^ sign)) >>> 3;
    target[at] = (byte) ((0x80 + length) ^ sign ^ flip);
    Words.putBigEndian(target, at + 1, (value << (64 - 8 * length)) ^ flip);
    return at + 1 + length;
  }

  /** The same for a time with no fraction, as {@link #writeTime} gives it. */
  static int putWholeSecond(long epochSecond, long flip, byte[] target, int at) {
    int end = putInteger(epochSecond, flip, target, at);
    target[end] = (byte) flip;
    return end + 1;
  }

  /** Negative zero equals zero, and NaN follows infinity. */
  public static void writeDouble(double value, ByteSink out) {
    long bits = Double.doubleToLongBits(value + 0.0);
    out.write(PRESENT);
    out.writeWord(bits ^ ((bits >> 63) | Long.MIN_VALUE), 8);
  }

  public static void writeTime(long epochSeconds, int nanos, ByteSink out) {
    writeInteger(epochSeconds, out);
    if (nanos == 0) {
      out.write(0);
    } else {
      out.writeWord((long) nanos << 32 | Long.MIN_VALUE, 4);
    }
  }

  /** Reads a time's key, masked by {@code flip}, as seconds since 1970. */
  public static void readTime(byte[] bytes, int at, long flip, Decimal into) {
    long seconds = readInteger(bytes, at, flip);
    long nanos = Words.bigEndian(bytes, at + integerLength(bytes[at])) ^ flip;
    into.set(seconds, 0);
    if (nanos < 0) {
      into.addNanos((int) (nanos >>> 32) & Integer.MAX_VALUE);
    }
  }

  static long readInteger(byte[] bytes, int at, long flip) {
    long sign = (bytes[at] ^ flip) < 0 ? 0 : -1;
    int length = integerLength(bytes[at]) - 1;
    long magnitude = Words.bigEndian(bytes, at + 1) ^ flip ^ sign;
    return (length == 0 ? 0 : magnitude >>> (64 - 8 * length)) ^ sign;
  }

  /** The length of an integer's encoding, inverted or not, from its first byte. */
  static int integerLength(byte first) {
    return 1 + ((first < 0 ? first : ~first) & 0x7F);
  }

  /** Reverses the order of what was written from {@code start} on. */
  public static void invert(ByteSink out, int start) {
    byte[] bytes = out.bytes();
    for (int at = start; at < out.size(); at += 8) {
      Words.putLittleEndian(bytes, at, ~Words.littleEndian(bytes, at));
    }
  }
}
