package dev.secsort.internal.group;

import dev.secsort.internal.sort.RecordSink;

/** An operator at work on sorted records. */
public interface Stage extends RecordSink {
  /** Takes the last group as ended, and hands on all that it still holds. */
  default void finish() {}
}
