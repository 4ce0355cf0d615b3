package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.format.Quoting;
import java.io.Serializable;
import java.util.List;

/**
 * How text is cut into rows and fields.
 *
 * @param delimiter some characters, {@link #WHITESPACE} or {@link #NONE}
 * @param quote an ASCII character, or {@link #OFF}
 * @param escape likewise; it takes the special meaning from the character after it
 * @param crEndsLines whether a CR with no LF after it is a line break
 * @param comment starts the lines that are comments, unless it is empty
 * @param isSpaced the spaces that start a field belong to the delimiter, as in {@code a, b}
 */
public record Dialect(
    String delimiter, int quote, int escape, boolean crEndsLines, String comment, boolean isSpaced)
    implements Serializable {
  /** Runs of blanks separate fields. */
  public static final String WHITESPACE = "whitespace";

  /** A line is one column. */
  public static final String NONE = "";

  /** Equals no byte. */
  static final int OFF = 0x100;

  /** For lines that end in LF or CRLF, with RFC 4180 quoting or none. */
  public Dialect(String delimiter, boolean quotes) {
    this(delimiter, quotes ? Quoting.QUOTE : OFF, OFF, false, "", false);
  }

  /** Quoting is off for tabs, Hive's delimiter and whitespace, and on otherwise. */
  static boolean usuallyQuotes(String delimiter) {
    return !List.of("\t", DelimiterChoice.HIVE, WHITESPACE).contains(delimiter);
  }

  Dialect withQuote(int newQuote) {
    return new Dialect(delimiter, newQuote, escape, crEndsLines, comment, isSpaced);
  }

  Dialect withCrEndingLines(boolean ends) {
    return new Dialect(delimiter, quote, escape, ends, comment, isSpaced);
  }

  Dialect spaced() {
    return new Dialect(delimiter, quote, escape, crEndsLines, comment, true);
  }

  Dialect withoutComments() {
    return new Dialect(delimiter, quote, escape, crEndsLines, "", isSpaced);
  }

  public boolean quotes() {
    return quote != OFF;
  }

  /** Whether {@link Quoting}, which is quicker, serves. */
  boolean hasStandardQuoting() {
    return escape == OFF && (quote == OFF || quote == Quoting.QUOTE);
  }

  public boolean splitsOnBlanks() {
    return delimiter.equals(WHITESPACE);
  }

  /** The bytes that separate fields when reading; none for whitespace or a single column. */
  byte[] delimiterBytes() {
    return splitsOnBlanks() ? new byte[0] : delimiter.getBytes(UTF_8);
  }

  /** The bytes that separate the fields that we write. */
  byte[] joiner() {
    return delimiterBytes().length == 0 ? new byte[] {'\t'} : delimiterBytes();
  }

  /** Writes a name as a field. */
  void writeField(String text, ByteSink out) {
    int start = out.size();
    out.write(text.getBytes(UTF_8));
    quoteIfNeeded(out, start, joiner());
  }

  /**
   * Makes one field of what was written from {@code start} on. With quoting off, only text that
   * would tear its row is quoted, which can come from another file or from the user.
   */
  void quoteIfNeeded(ByteSink out, int start, byte[] joiner) {
    if (!hasStandardQuoting() || joiner.length > 1) {
      FieldText.makeField(this, out, start, joiner);
    } else if (quotes()
        ? Quoting.needsQuotes(out.bytes(), start, out.size(), joiner, true)
        : Quoting.wouldTear(out.bytes(), start, out.size(), joiner)) {
      Quoting.quote(out, start);
    }
  }
}
