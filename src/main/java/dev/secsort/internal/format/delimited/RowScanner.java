package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.format.Column;
import dev.secsort.internal.format.RowReader;
import dev.secsort.internal.storage.Content;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Cuts bytes into {@link Rows}, without making an object or a String for any.
 *
 * <p>This is the hot loop. It jumps between {@link Marks}, and a line feed planted after the
 * buffered bytes ends every search without a bounds test. A row that touches that sentinel is
 * scanned again after a refill.
 *
 * <p>A quote opens only at the start of a field, or after spaces there. Text after a closing quote
 * joins the value, unless the field spans lines: then a stray quote has most likely swallowed rows,
 * and that is an error.
 *
 * <p>The loop knows nothing of comments and byte order marks. A batch is cut short before a line
 * that starts with one, and the next batch deals with it.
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
  private final LineStarts starts;
  private final Dialect dialect;
  private final int escape;

  /** Is off while a line is taken as it is. */
  private int quote;

  /** Less after a batch was cut short, so that little is scanned twice. */
  private int batchBytes = BATCH_BYTES;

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
    this.dialect = dialect;
    quote = dialect.quote();
    escape = dialect.escape();
    marks = new Marks(separators.first, dialect);
    starts = new LineStarts(dialect, separators);
    rows = new Rows(dialect, fieldsWanted);
    this.fieldsWanted = fieldsWanted;
    this.readBytes = readBytes;
    buffer = new byte[readBytes + Words.SLACK];
  }

  /** All the fields of the first row of some text; null if it has none, or an unclosed quote. */
  static @Nullable Rows scanAlone(byte[] text, Dialect dialect) {
    RowScanner scanner = new RowScanner(dialect.withoutComments(), MOST_FIELDS, text.length + 2);
    scanner.start(Content.of(text), 0, 1);
    try {
      return scanner.next() ? scanner.rows() : null;
    } catch (BadRowException e) {
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
      if (position < limit) {
        scanBatch((int) Math.min(endOffset - bufferOffset, Math.min(limit, position + batchBytes)));
      }
      if (rows.count > 0) {
        return true;
      }
      refill();
    }
    return false;
  }

  private void scanBatch(int stop) {
    int from = position;
    int text = LineStarts.pastMarks(buffer, from, limit);
    if (starts.isComment(buffer, text, limit)) {
      int usual = quote;
      quote = Dialect.OFF;
      scanRows(text, text + 1);
      quote = usual;
      rows.drop(0);
    } else {
      scanRows(text, Math.max(stop, text + 1));
    }
    batchBytes = Math.min(BATCH_BYTES, 2 * batchBytes);
    if (rows.glance(starts)) {
      cutBeforeSpecialLine(from);
    }
    nextLine = rows.countLines();
  }

  private void cutBeforeSpecialLine(int from) {
    for (int row = 1; row < rows.count; row++) {
      int start = Slices.startOf(rows.spans[row]);
      if (starts.isSpecial(buffer, start, limit)) {
        rows.count = row;
        position = start;
        batchBytes = Math.min(BATCH_BYTES, start - from);
      }
    }
  }

  /** Takes rows that start before {@code stop}, up to one that is bad or not wholly buffered. */
  private void scanRows(int from, int stop) {
    byte[] bytes = buffer;
    // One byte more is needed to tell CR from CRLF.
    int lastEnd = Math.min(ended ? limit : limit - 2, position + LONGEST_ROW);
    int capacity = rows.capacity;
    int delimiter = separators.isSimple ? separators.first : Integer.MAX_VALUE;
    int wantedSlots = capacity * (1 + fieldsWanted);
    int start = from;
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
        } else if (mark == '\n' || (mark == '\r' && (bytes[at + 1] == '\n' || crEndsLine(at)))) {
          break;
        } else if (mark == quote && (at == field || isAfterSpaces(field, at, width - 1))) {
          rows.hasQuotes = true;
          ahead = pastPlainQuoted(bytes, base, ahead, delimiter, mark);
          if (ahead == 0) {
            base = skipQuoted(bytes, at, row, width - 1);
            ahead = marks.window(base);
          }
        } else if (mark == escape) {
          base = skipEscaped(at, row, width - 1) + 1;
          ahead = marks.window(base);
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
      start = at + (bytes[at] == '\n' ? 1 : bytes[at + 1] == '\n' ? 2 : oddBreakLength());
    }
    position = row == 0 ? position : Math.min(start, limit);
    rows.count = row;
  }

  /** For a CR with no LF next. CR CR LF is what a CRLF becomes if it is converted again. */
  private boolean crEndsLine(int at) {
    return dialect.crEndsLines()
        || (buffer[at + 1] == '\r' && buffer[at + 2] == '\n' && at + 2 < limit);
  }

  private int oddBreakLength() {
    return dialect.crEndsLines() ? 1 : 3;
  }

  /** Whether a byte is the last of a line break. */
  private boolean startsNewLine(int at) {
    return buffer[at] == '\n'
        || (buffer[at] == '\r' && buffer[at + 1] != '\n' && dialect.crEndsLines());
  }

  /** Blanks end a field only if it holds something, and the colons of ":::" end only one. */
  private boolean endsField(byte[] bytes, int field, int at) {
    return separators.isAt(bytes, at) && (separators.areBlanks ? at > field : at >= field);
  }

  /** Whether only spaces stand before a quote in its field, which is then noted as irregular. */
  private boolean isAfterSpaces(int from, int quoteAt, int field) {
    int at = quoteAt;
    while (at > from && buffer[at - 1] == ' ') {
      at--;
    }
    rows.fieldsWithEscapes |= at == from ? 1L << field : 0;
    return at == from;
  }

  /** Returns the place of the byte that an escape protects, which is never the sentinel. */
  private int skipEscaped(int at, int row, int field) {
    rows.hasQuotes = true;
    rows.fieldsWithEscapes |= 1L << field;
    if (at + 1 == limit) {
      return at;
    } else if (startsNewLine(at + 1)) {
      rows.addLineTo(row);
    }
    return at + 1;
  }

  /**
   * Takes the marks after an opening quote, and gives those after the closing one. If the field
   * holds other marks than delimiters, or does not end among these, it gives 0.
   */
  private static long pastPlainQuoted(
      byte[] bytes, int base, long marksAhead, int delimiter, byte quote) {
    for (long ahead = marksAhead; ahead != 0; ahead &= ahead - 1) {
      int at = base + Long.numberOfTrailingZeros(ahead);
      if (bytes[at] != delimiter) {
        byte next = bytes[at + 1];
        boolean closes =
            bytes[at] == quote
                && (next == delimiter || next == '\n' || (next == '\r' && bytes[at + 2] == '\n'));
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
      if (bytes[at] == escape) {
        at = skipEscaped(at, row, field);
      } else if (bytes[at] != quote) {
        if (at == limit) {
          unclosedQuote = true;
          return at;
        }
        if (startsNewLine(at)) {
          spansLines = true;
          rows.addLineTo(row);
        }
      } else if (bytes[++at] == quote) {
        rows.fieldsWithEscapes |= field < fieldsWanted ? 1L << field : 0;
      } else {
        if (!separators.isAt(bytes, at) && !endsLine(at)) {
          rows.fieldsWithEscapes |= 1L << field;
          unclosedQuote |= spansLines;
        }
        return at;
      }
    }
  }

  private boolean endsLine(int at) {
    return buffer[at] == '\n' || (buffer[at] == '\r' && (buffer[at + 1] == '\n' || crEndsLine(at)));
  }

  /** Reads more for a row that could not be taken, unless more cannot help it. */
  private void refill() throws IOException, BadRowException {
    int pending = limit - position;
    if (ended || pending > LONGEST_ROW + 1) {
      throw new BadRowException(
          nextLine,
          unclosedQuote
              ? "a quote opens in this row and is not closed at the end of a field, within 16 MiB;"
                  + " if quotes are ordinary text here, use --no-quotes; if they are written as \\\","
                  + " use --escape '\\'"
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
    quote = Dialect.OFF;
    try {
      next();
    } finally {
      quote = dialect.quote();
    }
  }

  /** Just after {@link #skipLine}, skips the rest of a row that is inside quotes here. */
  void skipOpenRow() throws IOException, BadRowException {
    if (position < limit || !ended) {
      buffer[--position] = (byte) quote; // It was a line break, so it is marked.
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
