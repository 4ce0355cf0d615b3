package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.SliceWriter;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.format.Quoting;
import dev.secsort.internal.format.RowBatch;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The rows that a {@link RowScanner} last found. They are valid until it moves on. */
final class Rows implements RowBatch {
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
  boolean hasQuotes;

  /** Bit N, modulo 64, is set if field N may need more than its outer quotes taken off. */
  long fieldsWithEscapes;

  /** For each row, the line breaks inside the rows before it. All zero unless it has any. */
  private final int[] extraLines;

  private boolean hasExtraLines;
  private long firstLine;

  private final Separators separators;
  private final Map<Integer, long[]> strippedSpans = new HashMap<>();
  private final Map<Integer, SliceWriter> unescaped = new HashMap<>();

  Rows(Separators separators, int fieldsWanted) {
    this.separators = separators;
    capacity = Math.max(1, Math.min(Slices.MOST_ROWS, MOST_SPANS / (1 + fieldsWanted)));
    widths = new int[capacity];
    extraLines = new int[capacity + 1];
    spans = new long[capacity * (1 + Math.min(fieldsWanted, FIRST_FIELDS))];
  }

  void clear(byte[] buffer, long bufferOffset, long line) {
    firstLine = line;
    bytes = buffer;
    bytesOffset = bufferOffset;
    count = 0;
    hasQuotes = false;
    fieldsWithEscapes = 0;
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

  /** Takes this many rows as found, and returns the line of the next. */
  long finish(int rows) {
    count = rows;
    for (int row = 1; hasExtraLines && row <= rows; row++) {
      extraLines[row] += extraLines[row - 1];
    }
    return line(rows);
  }

  @Override
  public boolean mayHaveOddRows(int fields) {
    int doubt = 0;
    int delimiter = separators.first & 0xFF;
    for (int row = 0; row < count; row++) {
      int first = bytes[Slices.startOf(spans[row])] & 0xFF;
      doubt |= (widths[row] - fields) | (first - '!') | ((first ^ delimiter) - 1);
    }
    return doubt < 0;
  }

  boolean allHaveWidth(int fields) {
    int difference = 0;
    for (int row = 0; row < count; row++) {
      difference |= widths[row] ^ fields;
    }
    return difference == 0;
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
  public boolean isEmpty(int row) {
    return separators.fillAll(bytes, whole().from(row), whole().to(row));
  }

  @Override
  public boolean hasValuesPast(int row, int fields) {
    int further = widths[row] - fields;
    if (further <= 0 || separators.areBlanks) {
      return further > 0;
    }
    for (int at = whole().to(row); further > 0; further--) {
      at -= separators.length;
      if (!separators.isAt(bytes, at)) {
        return true;
      }
    }
    return false;
  }

  /** The rows with empty fields added to their ends, or taken from them, to make so many. */
  Slices withWidth(int fields, byte[] joiner, SliceWriter space) {
    if (allHaveWidth(fields)) {
      return whole();
    }
    ByteSink out = space.start();
    for (int row = 0; row < count; row++) {
      int start = out.size();
      whole().copy(row, out);
      for (int width = widths[row]; width < fields; width++) {
        out.write(joiner);
      }
      out.resize(out.size() - Math.max(0, widths[row] - fields) * separators.length);
      space.endRow(row, start);
    }
    return space.finish();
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
    for (int row = 0; row < count; row++) {
      int from = fields.from(row);
      int to = fields.to(row);
      int quote = from < to && bytes[from] == Quoting.QUOTE ? 1 : 0;
      inner[row] = Slices.span(from + quote, to - quote);
    }
    return new Slices(bytes, inner, 0);
  }

  private Slices unescape(Slices fields, SliceWriter values) {
    ByteSink out = values.start();
    for (int row = 0; row < count; row++) {
      int start = out.size();
      Quoting.unquote(bytes, fields.from(row), fields.to(row), out);
      values.endRow(row, start);
    }
    return values.finish();
  }

  /** One value, for the few rows that are looked at as text. */
  String text(int row, int field) {
    Slices fields = raw(field);
    ByteSink value = new ByteSink(fields.length(row));
    if (hasQuotes) {
      Quoting.unquote(bytes, fields.from(row), fields.to(row), value);
    } else {
      fields.copy(row, value);
    }
    return new String(value.bytes(), 0, value.size(), UTF_8);
  }
}
