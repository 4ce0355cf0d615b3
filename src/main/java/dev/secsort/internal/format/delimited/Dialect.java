package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.error.UsageException;
import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.format.Quoting;
import dev.secsort.internal.message.Messages;
import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a line is cut into fields.
 *
 * @param delimiter one character, {@link #WHITESPACE} or {@link #NONE}
 * @param quotes whether RFC 4180 quoting applies
 */
public record Dialect(String delimiter, boolean quotes) implements Serializable {
  /** Runs of blanks separate fields. */
  public static final String WHITESPACE = "whitespace";

  /** A line is one column. */
  public static final String NONE = "";

  /** Quoting is off for tabs and whitespace and on otherwise, unless the user says. */
  public static Dialect of(String delimiter, @Nullable Boolean quotes) {
    boolean usual = !delimiter.equals("\t") && !delimiter.equals(WHITESPACE);
    return new Dialect(delimiter, quotes == null ? usual : quotes);
  }

  /** The delimiter that a user means by {@code --delimiter text}. */
  public static String parseDelimiter(String text) {
    String word = text.toLowerCase(Locale.ROOT);
    if (word.equals("tab") || text.equals("\\t")) {
      return "\t";
    } else if (word.equals(WHITESPACE)) {
      return WHITESPACE;
    } else if (text.codePointCount(0, text.length()) != 1 || "\"\r\n".contains(text)) {
      throw new UsageException(
          "--delimiter "
              + Messages.quote(text)
              + ": give tab, whitespace, or one character that is not a quote or a line break");
    }
    return text;
  }

  public boolean splitsOnBlanks() {
    return delimiter.equals(WHITESPACE);
  }

  /** The bytes that separate fields when reading; none for whitespace or a single column. */
  byte[] delimiterBytes() {
    return splitsOnBlanks() ? new byte[0] : delimiter.getBytes(UTF_8);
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
    if (quotes
        ? Quoting.needsQuotes(out.bytes(), start, out.size(), joiner, true)
        : Quoting.wouldTear(out.bytes(), start, out.size(), joiner)) {
      Quoting.quote(out, start);
    }
  }

  /** The bytes that separate the fields that we write. */
  byte[] joiner() {
    return delimiterBytes().length == 0 ? new byte[] {'\t'} : delimiterBytes();
  }
}
