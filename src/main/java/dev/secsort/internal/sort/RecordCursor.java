package dev.secsort.internal.sort;

/** Walks over records without copying them. The current one is valid until the next move. */
public interface RecordCursor {
  /** Moves to the next record, and says whether there is one. */
  boolean next();

  /** The array that holds the current record; it has slack. */
  byte[] bytes();

  /** Where the current record starts. */
  int at();

  /** Hands on all the records that are left. */
  default void drainTo(RecordSink sink) {
    while (next()) {
      sink.accept(bytes(), at());
    }
  }
}
