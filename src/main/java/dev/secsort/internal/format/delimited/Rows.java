package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.SliceWriter;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.format.RowBatch;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows that a {@link RowScanner} last found. They are valid until it moves on. */
class Rows implements RowBatch {
  /** Very wide rows come in smaller batches, so that their spans still fit a cache. */
  private static final int MOST_SPANS = 16 << 10;

  private static final int FIRST_FIELDS = 64;

  final int capacity;
  final int[] widths;

  /** Column by column, each {@link #capacity} long: the whole rows, and then each field. */
  long[] spans;

  byte[] bytes = {};
  long bytesOffset;
  int count;

  /** Whether any field may differ from its value. */
  boolean hasQuotes;

  /** Bit N, modulo 64, is set if field N may need more than its outer quotes taken off. */
  long fieldsWithEscapes;

  /** For each row, the line breaks inside the rows before it. All zero unless it has any. */
  private final int[] extraLines;

  private boolean hasExtraLines;
  private long firstLine;

  /** Bounds for the batch, from {@link #glance}. */
  int narrowest;

  int widest;
  private boolean mayHaveEmptyRows;

  private final BitSet dropped = new BitSet();
  private final Map<Integer, Fault> faults = new HashMap<>();

  final Dialect dialect;
  final int fieldsWanted;
  private final Separators separators;
  private final Map<Integer, long[]> strippedSpans = new HashMap<>();
  private final Map<Integer, SliceWriter> unescaped = new HashMap<>();

  Rows(Dialect dialect, int fieldsWanted) {
    this(
        dialect,
        fieldsWanted,
        Math.max(1, Math.min(Slices.MOST_ROWS, MOST_SPANS / (1 + fieldsWanted))));
  }

  Rows(Dialect dialect, int fieldsWanted, int capacity) {
    this.dialect = dialect;
    this.fieldsWanted = fieldsWanted;
    separators = new Separators(dialect);
    this.capacity = capacity;
    widths = new int[capacity];
    extraLines = new int[capacity + 1];
    spans = new long[capacity * (1 + Math.min(fieldsWanted, FIRST_FIELDS))];
  }

  void clear(byte[] buffer, long bufferOffset, long line) {
    firstLine = line;
    bytes = buffer;
    bytesOffset = bufferOffset;
    count = 0;
    hasQuotes = dialect.isSpaced();
    fieldsWithEscapes = hasQuotes ? -1 : 0;
    dropped.clear();
    faults.clear();
    if (hasExtraLines) {
      Arrays.fill(extraLines, 0);
      hasExtraLines = false;
    }
  }

  void setSpan(int slot, int from, int to) {
    if (slot >= spans.length) {
      spans = Arrays.copyOf(spans, 2 * capacity * (1 + slot / capacity));
    }
    spans[slot] = Slices.span(from, to);
  }

  void addLineTo(int row) {
    extraLines[row + 1]++;
    hasExtraLines = true;
  }

  /** Numbers the rows, and returns the line of the next. */
  long countLines() {
    for (int row = 1; hasExtraLines && row <= count; row++) {
      extraLines[row] += extraLines[row - 1];
    }
    return line(count);
  }

  /** The one look that every row gets. Says whether any may be special to {@link LineStarts}. */
  boolean glance(LineStarts starts) {
    byte[] flagsOf = starts.flags;
    int flags = 0;
    int least = Integer.MAX_VALUE;
    int most = 0;
    for (int row = 0; row < count; row++) {
      flags |= flagsOf[bytes[Slices.startOf(spans[row])] & 0xFF];
      least = Math.min(least, widths[row]);
      most = Math.max(most, widths[row]);
    }
    narrowest = least;
    widest = most;
    mayHaveEmptyRows = (flags & LineStarts.MAY_BE_EMPTY) != 0;
    return (flags & LineStarts.MAY_BE_SPECIAL) != 0;
  }

  /** Marks a line as one that is counted, but is no row. */
  void drop(int row) {
    dropped.set(row);
  }

  void setFault(int row, Fault fault) {
    faults.put(row, fault);
  }

  @Override
  public @Nullable Fault fault(int row) {
    return faults.isEmpty() ? null : faults.get(row);
  }

  @Override
  public boolean mayHaveOddRows(int fields) {
    return narrowest < fields || mayHaveEmptyRows || !dropped.isEmpty() || !faults.isEmpty();
  }

  boolean allHaveWidth(int fields) {
    return narrowest == fields && widest == fields;
  }

  @Override
  public void padTo(int fields) {
    for (int row = 0; row < count; row++) {
      for (int field = widths[row]; field < fields; field++) {
        setSpan(capacity * (1 + field) + row, 0, 0);
      }
    }
  }

  @Override
  public int count() {
    return count;
  }

  @Override
  public int width(int row) {
    return widths[row];
  }

  @Override
  public long line(int row) {
    return firstLine + row + extraLines[row];
  }

  @Override
  public long offset(int row) {
    return bytesOffset + Slices.startOf(spans[row]);
  }

  @Override
  public boolean holdsNoData(int row) {
    return dropped.get(row)
        || separators.fillAll(bytes, Slices.startOf(spans[row]), (int) spans[row]);
  }

  @Override
  public boolean isBlankLine(int row) {
    return widths[row] <= 1 && !dropped.get(row) && holdsNoData(row);
  }

  @Override
  public boolean hasValuesPast(int row, int fields) {
    return widths[row] > fields && endBeforeEmptyFields(row, fields) < 0;
  }

  /** Where a row's first so many fields end, if all further ones are empty; or else -1. */
  private int endBeforeEmptyFields(int row, int fields) {
    int from = Slices.startOf(spans[row]);
    int at = (int) spans[row];
    for (int further = widths[row] - fields; further > 0; further--) {
      at -=
          at - from >= 2 && bytes[at - 1] == dialect.quote() && bytes[at - 2] == dialect.quote()
              ? 2
              : 0;
      while (at > from && bytes[at - 1] == ' ' && !endsWithDelimiter(from, at)) {
        at--;
      }
      if (!endsWithDelimiter(from, at)) {
        return -1;
      }
      at -= separators.length;
    }
    return at;
  }

  private boolean endsWithDelimiter(int from, int to) {
    int start = to - separators.length;
    return start >= from
        && !separators.areBlanks
        && separators.isAt(bytes, start)
        && (start == from || bytes[start - 1] != dialect.escape());
  }

  /** The rows with empty fields added to their ends, or any taken from them, to make so many. */
  Slices withWidth(int fields, byte[] joiner, SliceWriter space) {
    if (allHaveWidth(fields)) {
      return whole();
    }
    ByteSink out = space.start();
    for (int row = 0; row < count; row++) {
      int start = out.size();
      int from = Slices.startOf(spans[row]);
      int end =
          widths[row] > fields && fields <= fieldsWanted
              ? raw(fields - 1).to(row)
              : endBeforeEmptyFields(row, fields);
      out.append(bytes, from, Math.max(0, end - from));
      for (int width = widths[row]; width < fields; width++) {
        out.write(joiner);
      }
      space.endRow(row, start);
    }
    return space.finish();
  }

  /** What rows hold after so many fields, from the delimiter on. All those must be told apart. */
  Slices past(int fields) {
    if (widest <= fields) {
      return Slices.EMPTY;
    }
    long[] rests = new long[count];
    for (int row = 0; row < count; row++) {
      if (hasValuesPast(row, fields)) {
        rests[row] = Slices.span(raw(fields - 1).to(row), (int) spans[row]);
      }
    }
    return new Slices(bytes, rests, 0);
  }

  @Override
  public Slices whole() {
    return new Slices(bytes, spans, 0);
  }

  /** A field, counted from 0, with its quotes. */
  Slices raw(int field) {
    return new Slices(bytes, spans, capacity * (1 + field));
  }

  @Override
  public Slices values(int field) {
    if (!hasQuotes) {
      return raw(field);
    }
    return (fieldsWithEscapes >>> field & 1) == 0
        ? strip(raw(field), strippedSpans.computeIfAbsent(field, unused -> new long[capacity]))
        : unescape(raw(field), unescaped.computeIfAbsent(field, unused -> new SliceWriter()));
  }

  private Slices strip(Slices fields, long[] inner) {
    int opening = dialect.quote();
    for (int row = 0; row < count; row++) {
      int from = fields.from(row);
      int to = fields.to(row);
      int quote = from < to && bytes[from] == opening ? 1 : 0;
      inner[row] = Slices.span(from + quote, to - quote);
    }
    return new Slices(bytes, inner, 0);
  }

  private Slices unescape(Slices fields, SliceWriter values) {
    ByteSink out = values.start();
    for (int row = 0; row < count; row++) {
      int start = out.size();
      writeValue(fields, row, out);
      values.endRow(row, start);
    }
    return values.finish();
  }

  /** Appends what one of a column's {@link #raw} fields stands for. */
  void writeValue(Slices fields, int row, ByteSink out) {
    int from = fields.from(row);
    if (!hasQuotes
        || (dialect.escape() == Dialect.OFF
            && bytes[from] != dialect.quote()
            && bytes[from] != ' ')) {
      fields.copy(row, out);
    } else {
      FieldText.writeValue(dialect, separators, bytes, from, fields.to(row), out);
    }
  }
}
