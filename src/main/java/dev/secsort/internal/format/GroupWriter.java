package dev.secsort.internal.format;

import dev.secsort.internal.sort.RowCount;

/** Turns the records of one group after another into output. Not thread-safe. */
public interface GroupWriter {
  /**
   * From now on counts each row by its text as written, which must equal the one prepared of it.
   * Only for a format that {@link OutputFormat#hasKnownSizes}.
   */
  default void countTextsIn(RowCount written) {
    throw new UnsupportedOperationException();
  }

  /** Takes up a batch of records, whose rows are then written a group at a time. */
  void startBatch(byte[] bytes, int[] records, int end);

  /** Takes a group's first record, and writes the group's opening. */
  void openGroup(byte[] bytes, int record);

  /** Writes more of the group's rows from the batch. {@code areFirst} if it has had none so far. */
  void write(int from, int to, boolean areFirst);

  /** Writes the last row of the batch so many more times. */
  void repeatLast(long times);

  void closeGroup();
}
