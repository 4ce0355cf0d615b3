package dev.secsort.internal.format;

import dev.secsort.internal.order.Spellings;
import java.io.Serializable;
import java.util.List;

/** Files that hold one table between them, with all that is needed to read its rows. */
public interface Table extends Serializable {
  /** Each knows where its rows start. */
  List<InputFile> files();

  /** Whether no file holds anything, so that nothing is known of the columns. */
  boolean isBlank();

  /** The header's names; none if there is no header. */
  List<String> names();

  /** How many columns there are: the header's, or else the most that a row at the top has. */
  int width();

  /** Whether the lines are plain values, rather than rows that were not split as they should be. */
  boolean isPlainlyOneColumn();

  /**
   * The column's place, counted from 0. One that is not there is refused; any fits a blank table.
   */
  int indexOf(Column column);

  Spellings spellings();

  /** Whether a {@link RowReader.Landing#QUICK} landing can be wrong. */
  boolean hasFalseRowStarts();

  /** A reader that tells the first {@code columns} apart, and reads so much at a time. */
  RowReader newReader(int columns, int readBytes);

  /** Writes these rows in their own format. */
  OutputFormat output(OutputShape shape, RecordShape records);
}
