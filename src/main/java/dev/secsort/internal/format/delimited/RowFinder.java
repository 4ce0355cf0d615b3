package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.storage.Content;
import java.io.IOException;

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
 */
final class RowFinder {
  /** Looking this far back is exact for every valid file. */
  public static final int EXACT = RowScanner.LONGEST_ROW + 1;

  private static final int FIRST_WINDOW = 1 << 10;
  private static final int LARGEST_WINDOW = 128 << 10;
  private static final long QUOTES = Words.EACH_BYTE * '"';

  private final Content content;
  private final Dialect dialect;
  private final byte[] delimiter;
  private final long dataStart;
  private final KnownLines known;
  private byte[] window = new byte[FIRST_WINDOW];
  private long windowStart;
  private long windowEnd;

  /** All finders that share {@code known} must be of one file, dialect and start. */
  RowFinder(Content content, Dialect dialect, long dataStart, KnownLines known) {
    this.content = content;
    this.dialect = dialect;
    this.delimiter = dialect.delimiterBytes();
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
    scanner.start(content, offset - 1, 0);
    scanner.skipLine();
    if (dialect.quotes() && isInsideQuotes(scanner.nextOffset(), reach)) {
      scanner.skipOpenRow();
    }
    scanner.renumber(0);
  }

  private boolean isInsideQuotes(long lineStart, int reach) throws IOException {
    KnownLines.Line nearest = known.nearest(lineStart, dataStart);
    if (reach < EXACT
        && lineStart - nearest.start() > reach
        && endOfLastQuote(lineStart - reach, lineStart) < 0) {
      return false;
    }
    boolean inside = lookBack(lineStart, nearest);
    // A search that ended in its first window is as cheap to repeat.
    if (lineStart - windowStart > FIRST_WINDOW) {
      known.add(new KnownLines.Line(lineStart, inside));
    }
    return inside;
  }

  /** Whether a line starts inside quotes, from the text between an earlier line and it. */
  private boolean lookBack(long lineStart, KnownLines.Line earlier) throws IOException {
    boolean changed = false;
    boolean textFollows = false;
    long lastChange = lineStart;
    long runStart = lineStart;
    while (true) {
      long from = Math.max(earlier.start(), lastChange - EXACT);
      long runEnd =
          textFollows ? endOfLastQuoteOrLine(from, runStart) : endOfLastQuote(from, runStart);
      if (runEnd < 0) {
        return changed ^ (from == earlier.start() && earlier.isInsideQuotes());
      } else if (byteAt(runEnd - 1) != '"') {
        return changed; // A line break, and the quote after it can only open.
      }
      boolean endsField = runEnd == lineStart || mayEndField(byteAt(runEnd));
      runStart = runEnd - 1;
      while (runStart > dataStart && byteAt(runStart - 1) == '"') {
        runStart--;
      }
      if ((runEnd - runStart) % 2 == 1) {
        if (!startsField(runStart)) {
          return changed;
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
      byte last = byteAt(at - 1);
      if (last == '"' || isLineBreak(last)) {
        return at;
      }
    }
    return -1;
  }

  /** The offset after the last quote between the two, or -1. */
  private long endOfLastQuote(long from, long to) throws IOException {
    long at = to;
    while (at > from) {
      if (byteAt(at - 1) == '"') {
        return at;
      }
      int index = (int) (at - 1 - windowStart);
      while (index >= 8
          && Words.bytesBelow(Words.littleEndian(window, index - 8) ^ QUOTES, 1) == 0) {
        index -= 8;
      }
      at = windowStart + index;
    }
    return -1;
  }

  private boolean startsField(long offset) throws IOException {
    if (offset == dataStart) {
      return true;
    }
    byte before = byteAt(offset - 1);
    if (isLineBreak(before)) {
      return true;
    } else if (dialect.splitsOnBlanks()) {
      return isBlank(before);
    }
    boolean matches = delimiter.length > 0 && offset - delimiter.length >= dataStart;
    for (int back = 1; matches && back <= delimiter.length; back++) {
      matches = byteAt(offset - back) == delimiter[delimiter.length - back];
    }
    return matches;
  }

  private boolean mayEndField(byte next) {
    return isLineBreak(next)
        || (dialect.splitsOnBlanks()
            ? isBlank(next)
            : delimiter.length > 0 && next == delimiter[0]);
  }

  private static boolean isLineBreak(byte value) {
    return value == '\n' || value == '\r';
  }

  private static boolean isBlank(byte value) {
    return value == ' ' || value == '\t';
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
