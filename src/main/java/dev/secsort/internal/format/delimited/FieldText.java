package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.format.Quoting;
import java.util.Arrays;

/** Goes between a field and the value that it stands for, a byte at a time, in any dialect. */
final class FieldText {
  private FieldText() {}

  /** Appends what a field stands for. */
  static void writeValue(
      Dialect dialect, Separators separators, byte[] bytes, int from, int to, ByteSink out) {
    int opening = from;
    while (opening < to && bytes[opening] == ' ') {
      opening++;
    }
    boolean inQuotes = opening < to && bytes[opening] == dialect.quote();
    int at = inQuotes ? opening + 1 : dialect.isSpaced() ? opening : from;
    while (at < to) {
      byte next = bytes[at++];
      if (next == dialect.escape() && at < to && isEscapable(dialect, separators, bytes[at])) {
        out.write(bytes[at++]);
      } else if (!inQuotes || next != dialect.quote()) {
        out.write(next);
      } else if (at < to && bytes[at] == next) {
        out.write(bytes[at++]);
      } else {
        inQuotes = false;
      }
    }
  }

  /** Before anything else, as in {@code \N} or {@code C:\temp}, an escape is ordinary text. */
  private static boolean isEscapable(Dialect dialect, Separators separators, byte next) {
    return next == dialect.quote()
        || next == dialect.escape()
        || next == Quoting.QUOTE
        || next == separators.first
        || isLineBreak(next);
  }

  /** Makes one field of the value that was written from {@code start} on. */
  static void makeField(Dialect dialect, ByteSink out, int start, byte[] joiner) {
    boolean tears = false;
    boolean holdsQuote = false;
    for (int at = start; at < out.size(); at++) {
      byte next = out.bytes()[at];
      // The start of a delimiter at the value's end would run into the delimiter that follows.
      int length = Math.min(joiner.length, out.size() - at);
      tears |= isLineBreak(next) || Arrays.equals(out.bytes(), at, at + length, joiner, 0, length);
      holdsQuote |= next == dialect.quote();
    }
    protect(dialect, out, start, joiner);
    if (dialect.quotes() && (tears || holdsQuote)) {
      byte[] inner = Arrays.copyOfRange(out.bytes(), start, out.size());
      out.resize(start);
      out.write(dialect.quote());
      out.write(inner);
      out.write(dialect.quote());
    } else if (tears && dialect.escape() == Dialect.OFF) {
      Quoting.quote(out, start);
    }
  }

  /**
   * Makes what was written from {@code start} on fit to be part of a field, which is in quotes if
   * the dialect has them.
   */
  static void protect(Dialect dialect, ByteSink out, int start, byte[] joiner) {
    boolean escapes = dialect.escape() != Dialect.OFF;
    byte[] text = Arrays.copyOfRange(out.bytes(), start, out.size());
    out.resize(start);
    for (byte next : text) {
      if (next == dialect.quote()
          || next == dialect.escape()
          || (escapes && !dialect.quotes() && (next == joiner[0] || isLineBreak(next)))) {
        out.write(escapes ? dialect.escape() : next);
      }
      out.write(next);
    }
  }

  private static boolean isLineBreak(byte value) {
    return value == '\n' || value == '\r';
  }
}
