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
import java.util.concurrent.ConcurrentHashMap;

/**
 * Files of delimited text.
 *
 * @param knownLines by path, what this process has learnt of their quotes, to find rows sooner
 */
record DelimitedTable(
    List<InputFile> files,
    Heading heading,
    Spellings spellings,
    boolean isPlainlyOneColumn,
    Map<String, KnownLines> knownLines)
    implements Table {
  DelimitedTable(
      List<InputFile> files, Heading heading, Spellings spellings, boolean isPlainlyOneColumn) {
    this(files, heading, spellings, isPlainlyOneColumn, new ConcurrentHashMap<>());
  }

  @Override
  public boolean isBlank() {
    return heading.widest() == 0;
  }

  @Override
  public List<String> names() {
    return heading.header() == null ? List.of() : heading.header().fields();
  }

  @Override
  public int width() {
    return heading.header() == null ? heading.widest() : names().size();
  }

  @Override
  public int indexOf(Column column) {
    return isBlank() ? 0 : heading.indexOf(column);
  }

  @Override
  public boolean hasFalseRowStarts() {
    return heading.dialect().quotes();
  }

  @Override
  public RowReader newReader(int columns, int readBytes) {
    return new DelimitedReader(
        new RowScanner(heading.dialect(), columns, readBytes), heading.dialect(), knownLines);
  }

  @Override
  public OutputFormat output(OutputShape shape, RecordShape records) {
    OutputLayout layout = OutputLayout.of(heading, shape, records);
    return records.firstField().isPresent()
        ? new FieldOutput(layout, records, names().size())
        : new TextOutput(layout, KeyDerivedText.formOf(layout, records));
  }
}
