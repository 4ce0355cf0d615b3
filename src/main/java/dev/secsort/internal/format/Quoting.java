package dev.secsort.internal.format;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import java.util.Arrays;

/** RFC 4180 quoting of single values, in arrays that have slack. */
public final class Quoting {
  public static final byte QUOTE = '"';

  private Quoting() {}

  /** Writes a value as a field, in quotes if it holds the delimiter, a quote or a line break. */
  public static void writeField(byte[] bytes, int from, int to, byte[] delimiter, ByteSink out) {
    int start = out.size();
    out.write(bytes, from, to - from);
    if (needsQuotes(bytes, from, to, delimiter, true)) {
      quote(out, start);
    }
  }

  /** Whether a value holds a quote, a separator that is not empty or, if asked, a line break. */
  public static boolean needsQuotes(
      byte[] bytes, int from, int to, byte[] separator, boolean lineBreaks) {
    return mayNeedQuotes(bytes, from, to - from, separator)
        && holdsAny(bytes, from, to, separator, true, lineBreaks);
  }

  /** Whether a value holds the delimiter or a line break. */
  public static boolean wouldTear(byte[] bytes, int from, int to, byte[] delimiter) {
    return mayNeedQuotes(bytes, from, to - from, delimiter)
        && holdsAny(bytes, from, to, delimiter, false, true);
  }

  private static boolean holdsAny(
      byte[] bytes, int from, int to, byte[] separator, boolean quotes, boolean lineBreaks) {
    int length = separator.length;
    byte first = firstOf(separator);
    for (int at = from; at < to; at++) {
      byte next = bytes[at];
      if ((quotes && next == QUOTE) || (lineBreaks && (next == '\n' || next == '\r'))) {
        return true;
      }
      if (next == first
          && length <= to - at
          && Arrays.equals(bytes, at, at + length, separator, 0, length)) {
        return true;
      }
    }
    return false;
  }

  /** A quick look, with no loop. It can clear only a value of up to 16 bytes. */
  public static boolean mayNeedQuotes(byte[] bytes, int from, int length, byte[] separator) {
    long first = suspects(Words.littleEndian(bytes, from), firstOf(separator));
    long second = suspects(Words.littleEndian(bytes, from + 8), firstOf(separator));
    return Words.firstFlagged(first, second) < length;
  }

  private static byte firstOf(byte[] separator) {
    return separator.length == 0 ? QUOTE : separator[0];
  }

  private static long suspects(long word, byte separator) {
    return Words.bytesBelow(word ^ Words.EACH_BYTE * (separator & 0xFF), 1)
        | Words.bytesBelow(word ^ Words.EACH_BYTE * QUOTE, 1)
        | Words.bytesBelow(word, '\r' + 1);
  }

  /** Puts what was written from {@code start} on into quotes. */
  public static void quote(ByteSink out, int start) {
    doubleQuotes(out, start);
    int length = out.size() - start;
    byte[] bytes = out.reserve(2);
    System.arraycopy(bytes, start, bytes, start + 1, length);
    bytes[start] = QUOTE;
    bytes[start + 1 + length] = QUOTE;
    out.resize(start + length + 2);
  }

  /** Doubles each quote in what was written from {@code start} on. */
  public static void doubleQuotes(ByteSink out, int start) {
    int end = out.size();
    int extra = 0;
    for (int at = start; at < end; at++) {
      extra += out.bytes()[at] == QUOTE ? 1 : 0;
    }
    byte[] bytes = out.reserve(extra);
    out.resize(end + extra);
    for (int at = end - 1; extra > 0; at--) {
      bytes[at + extra] = bytes[at];
      if (bytes[at] == QUOTE) {
        bytes[at + --extra] = QUOTE;
      }
    }
  }
}
