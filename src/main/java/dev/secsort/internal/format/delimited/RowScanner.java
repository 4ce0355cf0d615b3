package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.format.Column;
import dev.secsort.internal.format.Quoting;
import dev.secsort.internal.format.RowReader;
import dev.secsort.internal.storage.Content;
import java.io.IOException;

/**
 * Cuts bytes into {@link Rows}, without making an object or a String for any.
 *
 * <p>This is the hot loop. It jumps between {@link Marks}, and a line feed planted after the
 * buffered bytes ends every search without a bounds test. A row that touches that sentinel is
 * scanned again after a refill.
 *
 * <p>LF, CRLF and CR end a row. A quote opens only at the start of a field. Text after a closing
 * quote joins the value, unless the field spans lines: then a stray quote has most likely swallowed
 * rows, and that is an error.
 */
public final class RowScanner {
  static final int LONGEST_ROW = RowReader.LONGEST_ROW;

  /** The most fields of a row that are told apart. Later ones are still carried. */
  static final int MOST_FIELDS = Column.LAST_POSITION;

  /** A batch ends after this much text, so that it stays in cache while it is encoded. */
  private static final int BATCH_BYTES = 8 << 10;

  private final Separators separators;
  private final Marks marks;
  private final Rows rows;
  private final int fieldsWanted;
  private final int readBytes;
  private boolean quotes;

  private Content content = Content.of(new byte[0]);
  private byte[] buffer;
  private long bufferOffset;
  private int position;
  private int limit;
  private boolean ended;
  private long nextLine;

  private boolean unclosedQuote;

  /**
   * Makes a scanner with nothing to read until it is given a {@link #start}.
   *
   * @param fieldsWanted fields after this many are only counted
   * @param readBytes how much to read at a time
   */
  public RowScanner(Dialect dialect, int fieldsWanted, int readBytes) {
    separators = new Separators(dialect);
    quotes = dialect.quotes();
    marks = new Marks(separators.first, quotes);
    rows = new Rows(separators, fieldsWanted);
    this.fieldsWanted = fieldsWanted;
    this.readBytes = readBytes;
    buffer = new byte[readBytes + Words.SLACK];
  }

  /** Goes to an offset where a row starts, and calls its line {@code firstLine}. */
  public void start(Content source, long offset, long firstLine) {
    content = source;
    bufferOffset = offset;
    position = 0;
    limit = 0;
    ended = false;
    nextLine = firstLine;
  }

  public Rows rows() {
    return rows;
  }

  /** Moves to the next row alone, blank or not, and says whether there is one. */
  public boolean next() throws IOException, BadRowException {
    return nextBatch(nextOffset() + 1);
  }

  /** Moves to some more of the rows that start before an offset, and says whether there are any. */
  public boolean nextBatch(long endOffset) throws IOException, BadRowException {
    while (nextOffset() < endOffset && (position < limit || !ended)) {
      rows.clear(buffer, bufferOffset, nextLine);
      scanRows((int) Math.min(endOffset - bufferOffset, Math.min(limit, position + BATCH_BYTES)));
      if (rows.count > 0) {
        return true;
      }
      refill();
    }
    return false;
  }

  /** Takes rows that start before {@code stop}, up to one that is bad or not wholly buffered. */
  private void scanRows(int stop) {
    byte[] bytes = buffer;
    // One byte more is needed to tell CR from CRLF.
    int lastEnd = Math.min(ended ? limit : limit - 2, position + LONGEST_ROW);
    int capacity = rows.capacity;
    int delimiter = separators.isSimple ? separators.first : Integer.MAX_VALUE;
    int wantedSlots = capacity * (1 + fieldsWanted);
    int start = position;
    int row = 0;
    unclosedQuote = false;
    for (; row < capacity && start < stop; row++) {
      int slot = capacity + row;
      int field = start;
      int base = start;
      long ahead = marks.window(base);
      int width = 1;
      int at;
      while (true) {
        while (ahead == 0) {
          base = Marks.nextWindow(base);
          ahead = marks.window(base);
        }
        at = base + Long.numberOfTrailingZeros(ahead);
        ahead &= ahead - 1;
        byte mark = bytes[at];
        if (mark == delimiter || (!separators.isSimple && endsField(bytes, field, at))) {
          if (slot < wantedSlots) {
            rows.setSpan(slot, field, at);
            slot += capacity;
          }
          width++;
          field = at + separators.length;
        } else if (isLineBreak(mark)) {
          break;
        } else if (at == field && mark == Quoting.QUOTE && quotes) {
          rows.hasQuotes = true;
          ahead = pastPlainQuoted(bytes, base, ahead, delimiter);
          if (ahead == 0) {
            base = skipQuoted(bytes, at, row, width - 1);
            ahead = marks.window(base);
          }
        } else if (separators.areBlanks && separators.isAt(bytes, at)) {
          field = at + 1;
        }
      }
      if (at > lastEnd || unclosedQuote) {
        break;
      }
      if (slot < wantedSlots) {
        rows.setSpan(slot, field, at);
      }
      rows.spans[row] = Slices.span(start, at);
      rows.widths[row] = separators.areBlanks && field == at ? width - 1 : width;
      start = at + (bytes[at] == '\r' && bytes[at + 1] == '\n' ? 2 : 1);
    }
    position = Math.min(start, limit);
    nextLine = rows.finish(row);
  }

  /** Blanks end a field only if it holds something. */
  private boolean endsField(byte[] bytes, int field, int at) {
    return separators.isAt(bytes, at) && (at > field || !separators.areBlanks);
  }

  /**
   * Takes the marks after an opening quote, and gives those after the closing one. If the field
   * holds other marks than delimiters, or does not end among these, it gives 0.
   */
  private static long pastPlainQuoted(byte[] bytes, int base, long marksAhead, int delimiter) {
    for (long ahead = marksAhead; ahead != 0; ahead &= ahead - 1) {
      int at = base + Long.numberOfTrailingZeros(ahead);
      if (bytes[at] != delimiter) {
        boolean closes =
            bytes[at] == Quoting.QUOTE
                && (bytes[at + 1] == delimiter || isLineBreak(bytes[at + 1]));
        return closes ? ahead & (ahead - 1) : 0;
      }
    }
    return 0;
  }

  /** Returns the place after the closing quote, or the limit if there is none. */
  private int skipQuoted(byte[] bytes, int opening, int row, int field) {
    boolean spansLines = false;
    int at = opening;
    while (true) {
      at = marks.next(at + 1);
      if (bytes[at] != Quoting.QUOTE) {
        if (at == limit) {
          unclosedQuote = true;
          return at;
        }
        if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n')) {
          spansLines = true;
          rows.addLineTo(row);
        }
      } else if (bytes[++at] == Quoting.QUOTE) {
        rows.fieldsWithEscapes |= field < fieldsWanted ? 1L << field : 0;
      } else {
        if (!separators.isAt(bytes, at) && !isLineBreak(bytes[at])) {
          rows.fieldsWithEscapes |= 1L << field;
          unclosedQuote |= spansLines;
        }
        return at;
      }
    }
  }

  private static boolean isLineBreak(byte value) {
    return value == '\n' || value == '\r';
  }

  /** Reads more for a row that could not be taken, unless more cannot help it. */
  private void refill() throws IOException, BadRowException {
    int pending = limit - position;
    if (ended || pending > LONGEST_ROW + 1) {
      throw new BadRowException(
          nextLine,
          unclosedQuote
              ? "a quote opens in this row and is not closed at the end of a field, within 16 MiB;"
                  + " if quotes are ordinary text here, use --no-quotes"
              : "the record is longer than the limit of 16 MiB");
    }
    // Reading more for a longer row keeps the cost of scanning it again linear.
    int wanted = Math.min(Math.max(readBytes - pending, 3 * pending), LONGEST_ROW + 2 - pending);
    byte[] old = buffer;
    if (pending + wanted + Words.SLACK > old.length) {
      buffer = new byte[pending + wanted + Words.SLACK];
    }
    System.arraycopy(old, position, buffer, 0, pending);
    bufferOffset += position;
    position = 0;
    int count = content.read(bufferOffset + pending, buffer, pending, wanted);
    ended = count < wanted;
    limit = pending + count;
    buffer[limit] = '\n';
    marks.find(buffer, limit + 1);
  }

  /** Skips to the next line, whatever quotes there are. */
  void skipLine() throws IOException, BadRowException {
    boolean usual = quotes;
    quotes = false;
    try {
      next();
    } finally {
      quotes = usual;
    }
  }

  /** Just after {@link #skipLine}, skips the rest of a row that is inside quotes here. */
  void skipOpenRow() throws IOException, BadRowException {
    if (position < limit || !ended) {
      buffer[--position] = Quoting.QUOTE; // It was a line break, so it is marked.
      next();
    }
  }

  void renumber(long firstLine) {
    nextLine = firstLine;
  }

  public long nextLine() {
    return nextLine;
  }

  /** Where the next row starts. */
  public long nextOffset() {
    return bufferOffset + position;
  }
}
