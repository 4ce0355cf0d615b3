package dev.secsort.internal.format;

import dev.secsort.internal.bytes.Slices;

/** The rows that a {@link RowReader} last found, column by column. Valid until it moves on. */
public interface RowBatch {
  int count();

  long line(int row);

  /** Where a row starts in its file. */
  long offset(int row);

  /** How many fields a row has. */
  int width(int row);

  /** A quick look. If not, every row has at least this many fields, and none is empty. */
  boolean mayHaveOddRows(int fields);

  /** Whether a row holds nothing but blanks and delimiters. */
  boolean isEmpty(int row);

  /** Whether a row has more than so many fields, and the further ones are not all empty. */
  boolean hasValuesPast(int row, int fields);

  /** Makes the fields that short rows lack empty, so that a whole column can be worked on. */
  void padTo(int fields);

  /** The rows as they are in the file. */
  Slices whole();

  /** What a field, counted from 0, stands for. */
  Slices values(int field);

  /** Whether a row has at least this many fields, and is not empty. */
  default boolean isData(int row, int fields) {
    return width(row) >= fields && !isEmpty(row);
  }
}
