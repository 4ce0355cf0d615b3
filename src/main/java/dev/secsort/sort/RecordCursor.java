package dev.secsort.sort;

/** Walks over records without copying them. The current one is valid until the next move. */
public interface RecordCursor {
  /** Moves to the next record, and says whether there is one. */
  boolean next();

  /** The array that holds the current record; it has slack. */
  byte[] bytes();

  /** Where the current record starts. */
  int at();
}
