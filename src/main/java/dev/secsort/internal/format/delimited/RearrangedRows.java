package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.message.Messages;
import java.util.Arrays;

/** Rows with their fields put in the table's order, or in another dialect, or both. */
final class RearrangedRows extends RewrittenRows {
  private final FileLayout layout;
  private final int[] sources;

  /** How many of the file's first columns are the table's. Any further ones have no name. */
  private final int matched;

  private final boolean isConverted;
  private final int columnsRead;
  private final Slices[] fields;

  /** The source must tell {@link #fieldsToScan} apart. */
  RearrangedRows(Rows source, FileLayout layout, Heading heading, int columnsRead) {
    super(source, heading.dialect(), Math.max(columnsRead, heading.names().size()));
    this.layout = layout;
    this.columnsRead = columnsRead;
    sources = layout.sources().stream().mapToInt(Integer::intValue).toArray();
    matched = Arrays.stream(sources).max().orElse(-1) + 1;
    isConverted = heading.isConverted();
    fields = new Slices[source.fieldsWanted];
  }

  static int fieldsToScan(FileLayout layout, int columnsRead) {
    return Math.min(
        RowScanner.MOST_FIELDS, Math.max(layout.usualWidth(), layout.names().size()) + columnsRead);
  }

  @Override
  void load() {
    source.padTo(fields.length);
    Arrays.setAll(fields, source::raw);
    super.load();
  }

  /** Which of the file's columns one of the table's is. Those past the header's follow in order. */
  private int sourceOf(int column) {
    return column < sources.length ? sources[column] : column - sources.length + matched;
  }

  @Override
  void rewrite(int row) {
    int own = Math.min(source.width(row), RowScanner.MOST_FIELDS);
    int width = own;
    if (sources.length > 0) {
      width = sources.length + (source.hasValuesPast(row, matched) ? own - matched : 0);
    }
    Rows alone =
        own > fields.length
            ? RowScanner.scanAlone(source.whole().toArray(row), layout.dialect())
            : null;
    int start = out.size();
    for (int column = 0; column < width; column++) {
      if (column > 0) {
        LineFormat.writeLiteral(joiner, out);
      }
      int field = out.size();
      int from = sourceOf(column);
      if (from >= own) {
        lack(row, column, from);
      } else if (alone != null && from >= fields.length) {
        writeField(alone, alone.raw(from), 0);
      } else if (from != FileLayout.ABSENT) {
        writeField(source, fields[from], row);
      }
      endField(row, column, field);
    }
    spans[row] = Slices.span(start, out.size());
    widths[row] = width;
    if (source.width(row) > own) {
      setFault(row, new Fault("the row has too many fields to be written afresh", true));
    }
  }

  private void lack(int row, int column, int from) {
    if (column < columnsRead && from < HeadRow.filledWidth(layout.names())) {
      String has = Messages.count(source.width(row), "field");
      String name = Messages.quote(layout.names().get(from));
      setFault(row, new Fault("the row has " + has + ", so it lacks column " + name, true));
    }
  }

  private void writeField(Rows rows, Slices column, int row) {
    if (isConverted) {
      int start = out.size();
      rows.writeValue(column, row, out);
      dialect.quoteIfNeeded(out, start, joiner);
    } else {
      column.copy(row, out);
    }
  }

  @Override
  public Slices values(int field) {
    int from = sourceOf(field);
    return from == FileLayout.ABSENT ? Slices.EMPTY : source.values(from);
  }
}
