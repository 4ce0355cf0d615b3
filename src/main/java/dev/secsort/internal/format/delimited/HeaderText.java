package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.bytes.ByteSink;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A header as it is written. It is held as bytes, which need not be UTF-8.
 *
 * @param line what stands above whole rows
 * @param fields for each column, its name with any quotes
 * @param values for each column, its name without them
 */
@SuppressWarnings("ArrayRecordComponent")
record HeaderText(byte[] line, List<byte[]> fields, List<byte[]> values) implements Serializable {
  /**
   * With {@code lacksFirstName}, the first column gets an empty name, but the line stays as it is.
   */
  static HeaderText of(byte[] line, Dialect dialect, boolean lacksFirstName) {
    Rows row = Objects.requireNonNull(RowScanner.scanAlone(line, dialect));
    List<byte[]> fields = new ArrayList<>(lacksFirstName ? List.of(new byte[0]) : List.of());
    List<byte[]> values = new ArrayList<>(fields);
    for (int field = 0; field < Math.min(row.width(0), RowScanner.MOST_FIELDS); field++) {
      ByteSink value = new ByteSink();
      row.writeValue(row.raw(field), 0, value);
      fields.add(row.raw(field).toArray(0));
      values.add(value.toArray());
    }
    return new HeaderText(line, fields, values);
  }

  /** These names, quoted afresh. */
  static HeaderText of(List<byte[]> values, Dialect dialect) {
    ByteSink line = new ByteSink();
    List<byte[]> fields = new ArrayList<>();
    for (byte[] value : values) {
      ByteSink field = ByteSink.of(value);
      dialect.quoteIfNeeded(field, 0, dialect.joiner());
      line.write(fields.isEmpty() ? new byte[0] : dialect.joiner());
      line.append(field);
      fields.add(field.toArray());
    }
    return new HeaderText(line.toArray(), fields, values);
  }

  /** This, and then one of another header's columns. */
  HeaderText plus(HeaderText other, int column, Dialect dialect) {
    ByteSink longer = ByteSink.of(line);
    longer.write(dialect.joiner());
    longer.write(other.field(column));
    return new HeaderText(
        longer.toArray(),
        Stream.concat(fields.stream(), Stream.of(other.field(column))).toList(),
        Stream.concat(values.stream(), Stream.of(other.value(column))).toList());
  }

  List<String> names() {
    return values.stream().map(value -> new String(value, UTF_8)).toList();
  }

  /** A column past the header's end is named by its position. */
  byte[] field(int column) {
    return column < fields.size() ? fields.get(column) : value(column);
  }

  byte[] value(int column) {
    return column < values.size()
        ? values.get(column)
        : Integer.toString(column + 1).getBytes(UTF_8);
  }
}
