package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.Column;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.OutputFormat;
import dev.secsort.internal.format.OutputShape;
import dev.secsort.internal.format.RecordShape;
import dev.secsort.internal.format.RowReader;
import dev.secsort.internal.format.Table;
import dev.secsort.internal.order.Spellings;
import java.util.List;
import java.util.Map;

/**
 * Files of delimited text.
 *
 * @param layouts by path
 * @param knownLines by path, what this process has learnt of their quotes, to find rows sooner
 */
record DelimitedTable(
    List<InputFile> files,
    Map<String, FileLayout> layouts,
    Heading heading,
    Spellings spellings,
    boolean isPlainlyOneColumn,
    Map<String, KnownLines> knownLines)
    implements Table {
  TextOptions options() {
    return heading.options();
  }

  @Override
  public boolean isBlank() {
    return heading.widest() == 0;
  }

  @Override
  public List<String> names() {
    return heading.names();
  }

  @Override
  public int width() {
    return names().isEmpty() ? heading.widest() : names().size();
  }

  @Override
  public int indexOf(Column column) {
    return isBlank() ? 0 : heading.indexOf(column);
  }

  @Override
  public boolean hasFalseRowStarts() {
    return layouts.values().stream().anyMatch(layout -> layout.dialect().quotes());
  }

  @Override
  public RowReader newReader(int columns, int readBytes) {
    return new DelimitedReader(this, columns, readBytes);
  }

  @Override
  public OutputFormat output(OutputShape shape, RecordShape records) {
    OutputLayout layout = OutputLayout.of(heading, shape, records);
    return records.firstField().isPresent()
        ? new FieldOutput(layout, records)
        : new TextOutput(layout, KeyDerivedText.formOf(layout, records));
  }
}
