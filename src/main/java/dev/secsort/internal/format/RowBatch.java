package dev.secsort.internal.format;

import dev.secsort.internal.bytes.Slices;
import org.jspecify.annotations.Nullable;

/** The rows that a {@link RowReader} last found, column by column. Valid until it moves on. */
public interface RowBatch {
  /**
   * What is wrong with a row.
   *
   * @param rejectable false if the fault may lie beyond the row, so that the run cannot go on
   */
  record Fault(String reason, boolean rejectable) {}

  int count();

  long line(int row);

  /** Where a row starts in its file. */
  long offset(int row);

  /** How many fields a row has. */
  int width(int row);

  /** A quick look. If not, every row has at least this many fields, holds data and has no fault. */
  boolean mayHaveOddRows(int fields);

  /** Whether a row is only blanks and delimiters, a comment, or the header again. */
  boolean holdsNoData(int row);

  /** Whether it is so empty that it is not even counted as dropped. */
  boolean isBlankLine(int row);

  /** What its format has against a row that holds data. */
  @Nullable Fault fault(int row);

  /** Whether a row has more than so many fields, and the further ones are not all empty. */
  boolean hasValuesPast(int row, int fields);

  /** Makes the fields that short rows lack empty, so that a whole column can be worked on. */
  void padTo(int fields);

  /** The rows as they would be written. */
  Slices whole();

  /** The rows as they are in the file. */
  default Slices original() {
    return whole();
  }

  /** What a field, counted from 0, stands for. */
  Slices values(int field);

  /** Whether a row has at least this many fields, holds data and has no fault. */
  default boolean isData(int row, int fields) {
    return width(row) >= fields && !holdsNoData(row) && fault(row) == null;
  }
}
