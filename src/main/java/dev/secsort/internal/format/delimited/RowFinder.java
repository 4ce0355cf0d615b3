package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.storage.Content;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the first row that starts at or after any offset, without reading the file from its start.
 *
 * <p>A line break may be inside quotes, and looking back settles whether it is. Take each run of
 * quotes as a whole. An even run changes nothing. An odd run at the start of a field opens or
 * closes. So count those, backwards, as far as a place whose state is certain:
 *
 * <ul>
 *   <li>After any other odd run we are outside, since it closes or is plain text. Nearly every
 *       closing quote is such a run, but not that of {@code "red,green,"}.
 *   <li>A line break is outside if the next odd run has text after it, as {@code "red} has. That
 *       run could only close a field that spans lines, and {@link RowScanner} refuses text there.
 *   <li>A stretch with no odd run is outside if it is too long for one record.
 *   <li>The start of the data, and any of the {@link KnownLines}. A file of rows like {@code
 *       k,",red,"} has no other such place, so its finders should share what they learn.
 * </ul>
 *
 * <p>An escaped quote or line break is neither. A line that starts as a comment is one only outside
 * quotes, so if it holds a quote, the state before it is found and the rows are read from there.
 */
final class RowFinder {
  /** Looking this far back is exact for every valid file. */
  public static final int EXACT = RowScanner.LONGEST_ROW + 1;

  private static final int FIRST_WINDOW = 1 << 10;
  private static final int LARGEST_WINDOW = 128 << 10;

  private final Content content;
  private final Dialect dialect;
  private final Separators separators;
  private final LineStarts starts;

  /** The bytes that may stand between a field's opening quote and the text before it. */
  private final BitSet punctuation = new BitSet();

  private final long dataStart;
  private final KnownLines known;
  private byte[] window = new byte[FIRST_WINDOW];
  private long windowStart;
  private long windowEnd;

  /** Whether the last search did not guess. */
  private boolean isExact;

  /** All finders that share {@code known} must be of one file, dialect and start. */
  RowFinder(Content content, Dialect dialect, long dataStart, KnownLines known) {
    this.content = content;
    this.dialect = dialect;
    separators = new Separators(dialect);
    starts = new LineStarts(dialect, separators);
    for (byte[] bytes : List.of(dialect.joiner(), LineStarts.BYTE_ORDER_MARK, new byte[] {' '})) {
      for (byte each : bytes) {
        punctuation.set(each & 0xFF);
      }
    }
    punctuation.set(dialect.escape());
    this.dataStart = dataStart;
    this.known = known;
  }

  /**
   * Starts the scanner at the first row at or after an offset past the data's start, as line 0.
   *
   * @param reach how far to look back for a quote before guessing that we are outside quotes. Once
   *     a quote is met the search is exact, since a wrong guess could then read 16 MiB as one row.
   */
  public void start(RowScanner scanner, long offset, int reach)
      throws IOException, BadRowException {
    startAtLine(scanner, offset);
    long lineStart = scanner.nextOffset();
    if (dialect.quotes()) {
      KnownLines.Line line = lineAtOrBefore(lineStart, reach);
      if (line.start() < lineStart) {
        startAtLine(scanner, line.start());
      }
      if (line.isInsideQuotes()) {
        scanner.skipOpenRow();
      }
      boolean more = line.start() < lineStart;
      while (more) {
        more = scanner.nextBatch(lineStart);
      }
      // A search that ended in its first window is as cheap to repeat.
      if (windowEnd > 0 && lineStart - windowStart > FIRST_WINDOW && isExact) {
        known.add(
            line.start() < lineStart ? new KnownLines.Line(scanner.nextOffset(), false) : line);
      }
    }
    scanner.renumber(0);
  }

  /** Goes to the first line that starts at or after an offset past the data's start. */
  private void startAtLine(RowScanner scanner, long offset) throws IOException, BadRowException {
    scanner.start(content, startOfEscapes(offset - 1), 0);
    scanner.skipLine();
  }

  private KnownLines.Line lineAtOrBefore(long lineStart, int reach) throws IOException {
    KnownLines.Line nearest = known.nearest(lineStart, dataStart);
    isExact =
        reach >= EXACT
            || lineStart - nearest.start() <= reach
            || endOfLastQuote(lineStart - reach, lineStart) >= 0;
    return isExact ? lookBack(lineStart, nearest) : new KnownLines.Line(lineStart, false);
  }

  /** The state of a line or, if comments are in the way, of one between it and an earlier one. */
  private KnownLines.Line lookBack(long lineStart, KnownLines.Line earlier) throws IOException {
    long asked = lineStart;
    long firstComment = lineStart;
    long checkedFrom = lineStart;
    boolean changed = false;
    boolean textFollows = false;
    long lastChange = lineStart;
    long runStart = lineStart;
    while (true) {
      long from = Math.max(earlier.start(), lastChange - EXACT);
      long runEnd =
          textFollows ? endOfLastQuoteOrLine(from, runStart) : endOfLastQuote(from, runStart);
      if (runEnd < 0) {
        boolean inside = from == earlier.start() && earlier.isInsideQuotes();
        return inside && firstComment < asked
            ? earlier
            : new KnownLines.Line(asked, changed ^ inside);
      } else if (byteAt(runEnd - 1) != dialect.quote()) {
        return new KnownLines.Line(
            asked, changed); // A line break; the quote after it can only open.
      }
      if (!dialect.comment().isEmpty() && runEnd <= checkedFrom) {
        checkedFrom = startOfLine(runEnd - 1);
        if (isComment(checkedFrom, runEnd)) {
          firstComment = checkedFrom;
          runStart = checkedFrom;
          continue;
        }
      }
      boolean endsField = runEnd == lineStart || mayEndField(byteAt(runEnd));
      runStart = runEnd - 1;
      while (runStart > dataStart && byteAt(runStart - 1) == dialect.quote()) {
        runStart--;
      }
      boolean startsEscaped = isEscaped(runStart);
      if ((runEnd - runStart) % 2 == (startsEscaped ? 0 : 1)) {
        changed &= firstComment == asked;
        asked = firstComment;
        if (startsEscaped || !startsField(runStart)) {
          return new KnownLines.Line(asked, changed);
        }
        changed = !changed;
        textFollows = !endsField;
        lastChange = runStart;
      }
    }
  }

  /** The offset after the last quote or line break between the two, or -1. */
  private long endOfLastQuoteOrLine(long from, long to) throws IOException {
    for (long at = to; at > from; at--) {
      if (byteAt(at - 1) == dialect.quote() || startsLine(at)) {
        return at;
      }
    }
    return -1;
  }

  /** The offset after the last quote between the two, or -1. */
  private long endOfLastQuote(long from, long to) throws IOException {
    long quotes = Words.EACH_BYTE * dialect.quote();
    long at = to;
    while (at > from) {
      if (byteAt(at - 1) == dialect.quote()) {
        return at;
      }
      int index = (int) (at - 1 - windowStart);
      while (index >= 8
          && Words.bytesBelow(Words.littleEndian(window, index - 8) ^ quotes, 1) == 0) {
        index -= 8;
      }
      at = windowStart + index;
    }
    return -1;
  }

  /** Reads the punctuation before an offset forwards, since only so is ":::" or "\\," plain. */
  private boolean startsField(long offset) throws IOException {
    long from = offset;
    while (from > dataStart && punctuation.get(byteAt(from - 1) & 0xFF)) {
      from--;
    }
    boolean isStart = startsLine(from);
    int length = (int) (offset - from);
    byte[] text = copy(from, length);
    int at = isStart ? LineStarts.pastMarks(text, 0, length) : 0;
    while (at < length) {
      boolean isDelimiter = separators.isAt(text, at);
      isStart = isDelimiter || (isStart && text[at] == ' ');
      at += isDelimiter ? separators.length : text[at] == dialect.escape() ? 2 : 1;
    }
    return isStart;
  }

  private boolean mayEndField(byte next) {
    return next == '\n'
        || next == '\r'
        || next == separators.first
        || (separators.areBlanks && next == '\t');
  }

  private boolean startsLine(long offset) throws IOException {
    if (offset == dataStart) {
      return true;
    }
    byte before = byteAt(offset - 1);
    return (before == '\n' || (before == '\r' && dialect.crEndsLines())) && !isEscaped(offset - 1);
  }

  private long startOfLine(long offset) throws IOException {
    long at = offset;
    while (!startsLine(at)) {
      at--;
    }
    return at;
  }

  private boolean isComment(long lineStart, long quoteEnd) throws IOException {
    int length = (int) (quoteEnd - lineStart) + dialect.comment().getBytes(UTF_8).length;
    byte[] text = copy(lineStart, length);
    return starts.isComment(text, LineStarts.pastMarks(text, 0, length), length);
  }

  private boolean isEscaped(long offset) throws IOException {
    return (offset - startOfEscapes(offset)) % 2 == 1;
  }

  /** Where the escapes just before an offset start. */
  private long startOfEscapes(long offset) throws IOException {
    long at = offset;
    while (dialect.escape() != Dialect.OFF
        && at > dataStart
        && byteAt(at - 1) == dialect.escape()) {
      at--;
    }
    return at;
  }

  /** Some bytes, and then slack that matches no delimiter. */
  private byte[] copy(long from, int length) throws IOException {
    byte[] text = new byte[length + Words.SLACK];
    if (from >= windowStart && from + length <= windowEnd) {
      System.arraycopy(window, (int) (from - windowStart), text, 0, length);
    } else {
      content.read(from, text, 0, length);
    }
    text[length] = '\n';
    return text;
  }

  private byte byteAt(long offset) throws IOException {
    if (offset < windowStart || offset >= windowEnd) {
      boolean goingOn = offset == windowStart - 1;
      if (goingOn && window.length < LARGEST_WINDOW) {
        window = new byte[2 * window.length];
      }
      windowEnd = offset + 1;
      windowStart = Math.max(dataStart, windowEnd - window.length);
      content.read(windowStart, window, 0, (int) (windowEnd - windowStart));
    }
    return window[(int) (offset - windowStart)];
  }
}
