package dev.secsort.internal.job.finish;

import dev.secsort.internal.group.Accounts;
import dev.secsort.internal.group.StoredStretch;
import dev.secsort.internal.storage.Section;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A run of the sorted order that one task has dealt with: all of a partition's whole groups, or its
 * stretch of a cut group.
 */
public sealed interface Segment extends Serializable {
  /** Segments are in the order of their places. */
  int place();

  Accounts accounts();

  /** Whole groups, written. */
  record Groups(int place, Accounts accounts, Section text) implements Segment {}

  /** A stretch of the cut group with this number, written, if anything is left of it. */
  record Written(int place, Accounts accounts, int group, @Nullable Text text) implements Segment {}

  /** What a stretch gave to the output, and what its group opens with if it is the first. */
  record Text(Section opening, Section rows) implements Serializable {}

  /** A stretch that waits to hear of the others, before the operator with this index. */
  record Waiting(int place, Accounts accounts, int group, int operator, StoredStretch stored)
      implements Segment {}
}
