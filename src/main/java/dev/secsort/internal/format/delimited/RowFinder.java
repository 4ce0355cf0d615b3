package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.BadRowException;

import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.storage.Content;
import java.io.IOException;

/**
 * Finds the first row that starts at or after any offset, without reading the file from its start.
 *
 * <p>A line break may be inside quotes, and looking back settles whether it is. Take each run of
 * quotes as a whole. An even run changes nothing. An odd run at the start of a field opens or
 * closes. Any other odd run closes or is plain text, so that after it we are outside, whatever came
 * before. So count the first kind, backwards, as far as one of the second kind, the start of the
 * data, or a stretch too long to be inside one record. Nearly every closing quote is of the second
 * kind.
 */
public final class RowFinder {
  /** Looking this far back is exact for every valid file. */
  public static final int EXACT = RowScanner.LONGEST_ROW + 1;

  private static final int FIRST_WINDOW = 1 << 10;
  private static final int LARGEST_WINDOW = 128 << 10;
  private static final long QUOTES = Words.EACH_BYTE * '"';

  private final Content content;
  private final Dialect dialect;
  private final byte[] delimiter;
  private final long dataStart;
  private byte[] window = new byte[FIRST_WINDOW];
  private long windowStart;
  private long windowEnd;

  public RowFinder(Content content, Dialect dialect, long dataStart) {
    this.content = content;
    this.dialect = dialect;
    this.delimiter = dialect.delimiterBytes();
    this.dataStart = dataStart;
  }

  /**
   * Starts the scanner at the first row at or after an offset past the data's start, as line 0.
   *
   * @param reach how far to look back without evidence before assuming that we are outside quotes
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
    boolean inside = false;
    long lastChange = lineStart;
    long runStart = lineStart;
    while (true) {
      long runEnd = endOfLastQuote(Math.max(dataStart, lastChange - reach), runStart);
      if (runEnd < 0) {
        return inside;
      }
      runStart = runEnd - 1;
      while (runStart > dataStart && byteAt(runStart - 1) == '"') {
        runStart--;
      }
      if ((runEnd - runStart) % 2 == 1) {
        if (!startsField(runStart)) {
          return inside;
        }
        inside = !inside;
        lastChange = runStart;
      }
    }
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
    if (before == '\n' || before == '\r') {
      return true;
    } else if (dialect.splitsOnBlanks()) {
      return before == ' ' || before == '\t';
    }
    boolean matches = delimiter.length > 0 && offset - delimiter.length >= dataStart;
    for (int back = 1; matches && back <= delimiter.length; back++) {
      matches = byteAt(offset - back) == delimiter[delimiter.length - back];
    }
    return matches;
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
