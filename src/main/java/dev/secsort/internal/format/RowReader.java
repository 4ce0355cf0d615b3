package dev.secsort.internal.format;

import dev.secsort.internal.storage.Content;
import java.io.IOException;

/** Reads the rows of one file after another, in batches. Not thread-safe. */
public interface RowReader {
  int LONGEST_ROW = 16 << 20;

  /** How much work may go into finding the first row after an offset. */
  enum Landing {
    EXACT,

    /** For a sample, which a rare false start does not harm. */
    QUICK
  }

  /** Goes to a file's first row. */
  void start(Content content, InputFile file);

  /** Goes to the first row at or after an offset past the first row's, and calls its line 0. */
  void startAt(Content content, InputFile file, long offset, Landing landing)
      throws IOException, BadRowException;

  /** Moves to some more of the rows that start before an offset, and says whether there are any. */
  boolean nextBatch(long endOffset) throws IOException, BadRowException;

  RowBatch rows();

  /** Where the next row starts. */
  long nextOffset();

  long nextLine();
}
