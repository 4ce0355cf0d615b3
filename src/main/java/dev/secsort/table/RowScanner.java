package dev.secsort.table;

import dev.secsort.bytes.ByteSink;
import dev.secsort.bytes.Words;
import java.io.IOException;
import java.util.Arrays;

/**
 * Cuts bytes into rows and fields, without making an object or a String for any.
 *
 * <p>This is the hot loop. It searches sixteen bytes at a time, and a line feed planted after the
 * buffered bytes ends every search without a bounds test. A row that touches that sentinel is
 * scanned again after a refill.
 *
 * <p>LF, CRLF and CR end a row. A quote opens only at the start of a field. Text after a closing
 * quote joins the value, unless the field spans lines: then a stray quote has most likely swallowed
 * rows, and that is an error.
 */
public final class RowScanner {
  public static final int LONGEST_ROW = 16 << 20;

  /** The most fields of a row that are told apart. Later ones are still carried. */
  public static final int MOST_FIELDS = 1 << 18;

  private static final byte QUOTE = '"';
  private static final long QUOTES = Words.EACH_BYTE * QUOTE;

  /** After this XOR, LF and CR are below 5 and a tab is not. Only 0C, 0E and 0F pass falsely. */
  private static final long LINE_BREAKS = Words.EACH_BYTE * 0x0E;

  private final byte[] delimiter;
  private final long delimiters;
  private final boolean splitsOnBlanks;
  private final int fieldsWanted;
  private final int readBytes;
  private final ByteSink unescaped = new ByteSink();
  private boolean quotes;

  private Content content = Content.of(new byte[0]);
  private byte[] buffer;
  private long bufferOffset;
  private int position;
  private int limit;
  private boolean ended;

  private int rowStart;
  private int rowEnd;
  private long line;
  private long nextLine;
  private int breaksInQuotes;
  private boolean unclosedQuote;

  /** Some quoted field of this row has doubled quotes, or text after its closing quote. */
  private boolean hasEscapes;

  private int fieldCount;
  private int[] fieldBounds = new int[16];

  private byte[] valueBytes;
  private int valueStart;
  private int valueEnd;

  /**
   * Makes a scanner with nothing to read until it is given a {@link #start}.
   *
   * @param fieldsWanted fields after this many are skipped over quickly
   * @param readBytes how much to read at a time
   */
  public RowScanner(Dialect dialect, int fieldsWanted, int readBytes) {
    delimiter = dialect.delimiterBytes();
    delimiters = Words.EACH_BYTE * (delimiter.length == 0 ? '\n' : delimiter[0] & 0xFF);
    splitsOnBlanks = dialect.splitsOnBlanks();
    quotes = dialect.quotes();
    this.fieldsWanted = Math.max(1, fieldsWanted);
    this.readBytes = readBytes;
    buffer = new byte[readBytes + Words.SLACK];
    valueBytes = buffer;
  }

  /** Goes to an offset where a row starts, and calls its line {@code firstLine}. */
  public void start(Content source, long offset, long firstLine) {
    content = source;
    bufferOffset = offset;
    position = 0;
    limit = 0;
    ended = false;
    buffer[0] = '\n';
    nextLine = firstLine;
  }

  /** Moves to the next row, blank or not, and says whether there is one. */
  public boolean next() throws IOException, BadRowException {
    while (true) {
      breaksInQuotes = 0;
      unclosedQuote = false;
      hasEscapes = false;
      int end = splitsOnBlanks ? scanWords(position) : scanFields(position);
      // One byte more is needed to tell CR from CRLF.
      if (end + 1 < limit || ended) {
        return position < limit && accept(end);
      }
      refill();
    }
  }

  private boolean accept(int end) throws BadRowException {
    if (unclosedQuote || end - position > LONGEST_ROW) {
      throw fault();
    }
    rowStart = position;
    rowEnd = end;
    position = Math.min(limit, end + (buffer[end] == '\r' && buffer[end + 1] == '\n' ? 2 : 1));
    line = nextLine;
    nextLine += 1 + breaksInQuotes;
    return true;
  }

  private BadRowException fault() {
    return new BadRowException(
        nextLine,
        unclosedQuote
            ? "a quote opens in this row and is not closed at the end of a field, within 16 MiB;"
                + " if quotes are ordinary text here, use --no-quotes"
            : "the record is longer than the limit of 16 MiB");
  }

  private void refill() throws IOException, BadRowException {
    int pending = limit - position;
    if (pending > LONGEST_ROW + 1) {
      throw fault();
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
  }

  /** Notes the wanted fields of the row at {@code from}, and returns where it ends. */
  private int scanFields(int from) {
    byte[] bytes = buffer;
    fieldCount = 0;
    int at = from;
    while (true) {
      int start = at;
      if (quotes && bytes[at] == QUOTE) {
        at = skipQuoted(at);
      } else {
        at = find(bytes, at, delimiters);
      }
      while (!endsField(at)) {
        at = find(bytes, at + 1, delimiters);
      }
      addField(start, at);
      if (isLineBreak(bytes[at])) {
        return at;
      }
      at += delimiter.length;
      if (fieldCount == fieldsWanted) {
        return skipFields(at);
      }
    }
  }

  private int skipFields(int from) {
    byte[] bytes = buffer;
    int at = find(bytes, from, quotes ? QUOTES : LINE_BREAKS);
    while (!isLineBreak(bytes[at])) {
      boolean opens = quotes && bytes[at] == QUOTE && isDelimiter(at - delimiter.length);
      at = find(bytes, opens ? skipQuoted(at) : at + 1, quotes ? QUOTES : LINE_BREAKS);
    }
    return at;
  }

  private int scanWords(int from) {
    byte[] bytes = buffer;
    fieldCount = 0;
    int at = from;
    while (true) {
      while (isBlank(bytes[at])) {
        at++;
      }
      if (isLineBreak(bytes[at])) {
        return at;
      }
      int start = at;
      at = quotes && bytes[at] == QUOTE ? skipQuoted(at) : at;
      while (!endsField(at)) {
        at++;
      }
      if (fieldCount < fieldsWanted) {
        addField(start, at);
      }
    }
  }

  /** Returns the place after the closing quote, or the limit if there is none. */
  private int skipQuoted(int opening) {
    byte[] bytes = buffer;
    int breaksBefore = breaksInQuotes;
    int at = opening + 1;
    while (true) {
      at = find(bytes, at, QUOTES);
      if (bytes[at] != QUOTE) {
        if (at == limit) {
          unclosedQuote = true;
          return at;
        }
        breaksInQuotes += bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n') ? 1 : 0;
        at++;
      } else if (bytes[at + 1] == QUOTE) {
        hasEscapes = true;
        at += 2;
      } else {
        if (!endsField(at + 1)) {
          hasEscapes = true;
          unclosedQuote |= breaksInQuotes > breaksBefore;
        }
        return at + 1;
      }
    }
  }

  /** The next byte that may be a line break, or is the one that {@code pattern} repeats. */
  private static int find(byte[] bytes, int from, long pattern) {
    for (int at = from; ; at += 16) {
      long first = matches(Words.littleEndian(bytes, at), pattern);
      long second = matches(Words.littleEndian(bytes, at + 8), pattern);
      if ((first | second) != 0) {
        int inFirst = Long.numberOfTrailingZeros(first) >>> 3;
        return at + inFirst + (Long.numberOfTrailingZeros(second) >>> 3 & -(inFirst >>> 3));
      }
    }
  }

  private static long matches(long word, long pattern) {
    return Words.bytesBelow(word ^ pattern, 1) | Words.bytesBelow(word ^ LINE_BREAKS, 5);
  }

  private boolean endsField(int at) {
    return isDelimiter(at) || isLineBreak(buffer[at]) || (splitsOnBlanks && isBlank(buffer[at]));
  }

  private boolean isDelimiter(int at) {
    int length = delimiter.length;
    return buffer[at] == (byte) delimiters
        && (length == 1
            || (length > 1 && Arrays.equals(buffer, at, at + length, delimiter, 0, length)));
  }

  private static boolean isLineBreak(byte value) {
    return value == '\n' || value == '\r';
  }

  private static boolean isBlank(byte value) {
    return value == ' ' || value == '\t';
  }

  private void addField(int start, int end) {
    if (2 * fieldCount == fieldBounds.length) {
      fieldBounds = Arrays.copyOf(fieldBounds, 4 * fieldCount);
    }
    fieldBounds[2 * fieldCount] = start;
    fieldBounds[2 * fieldCount + 1] = end;
    fieldCount++;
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
    if (position < limit) {
      buffer[--position] = QUOTE;
      next();
    }
  }

  void renumber(long firstLine) {
    nextLine = firstLine;
  }

  /** Whether the row holds nothing but blanks and delimiters. */
  public boolean isEmpty() {
    int at = rowStart;
    while (at < rowEnd) {
      if (isDelimiter(at)) {
        at += delimiter.length;
      } else if (isBlank(buffer[at])) {
        at++;
      } else {
        return false;
      }
    }
    return true;
  }

  /** Whether an empty row has delimiters, as a spreadsheet's empty rows do. */
  public boolean hasDelimiters() {
    for (int at = rowStart; at < rowEnd; at++) {
      if (isDelimiter(at)) {
        return true;
      }
    }
    return false;
  }

  public long line() {
    return line;
  }

  public long nextLine() {
    return nextLine;
  }

  /** Where the next row starts. */
  public long nextOffset() {
    return bufferOffset + position;
  }

  /** How many fields the row has, up to the number wanted. */
  public int fieldCount() {
    return fieldCount;
  }

  /** Selects the whole row, without its line break, as the value. */
  public void selectRow() {
    select(buffer, rowStart, rowEnd);
  }

  /** Selects a field, counted from 0, with its quotes. */
  public void selectRaw(int field) {
    select(buffer, fieldBounds[2 * field], fieldBounds[2 * field + 1]);
  }

  /** Selects what a field, counted from 0, stands for. */
  public void selectValue(int field) {
    int start = fieldBounds[2 * field];
    int end = fieldBounds[2 * field + 1];
    if (!quotes || buffer[start] != QUOTE) {
      select(buffer, start, end);
    } else if (!hasEscapes) {
      select(buffer, start + 1, end - 1);
    } else {
      Quoting.unquote(buffer, start, end, unescaped);
      select(unescaped.bytes(), 0, unescaped.size());
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void select(byte[] bytes, int start, int end) {
    if (valueBytes != bytes) { // Storing a reference costs a garbage collector's barrier.
      valueBytes = bytes;
    }
    valueStart = start;
    valueEnd = end;
  }

  /** The array that holds the selection; it has slack. */
  public byte[] bytes() {
    return valueBytes;
  }

  public int from() {
    return valueStart;
  }

  public int to() {
    return valueEnd;
  }

  public void copySelection(ByteSink out) {
    out.append(valueBytes, valueStart, valueEnd - valueStart);
  }
}
