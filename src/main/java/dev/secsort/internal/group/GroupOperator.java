package dev.secsort.internal.group;

import dev.secsort.internal.sort.RecordSink;
import java.io.Serializable;

/**
 * One step that sorted records take on their way to the output, such as dropping repeats.
 *
 * <p>Unless it is a {@link WholeGroupOperator}, it may be given a stretch of a group as if that
 * were the whole group.
 */
public interface GroupOperator extends Serializable {
  /** Streams over sorted groups, and hands what it makes of them to {@code next}. */
  Stage open(RecordSink next, Workbench bench);

  /** Whether records with equal keys must reach it in the same stretch. */
  default boolean needsTiesTogether() {
    return false;
  }
}
