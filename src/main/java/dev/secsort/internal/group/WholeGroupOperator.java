package dev.secsort.internal.group;

import dev.secsort.internal.sort.RecordSink;

/**
 * An operator whose result for a row depends on the rest of its group.
 *
 * <p>Where a group is cut over tasks, each stores its stretch and sums it up. The summaries are
 * combined in order, and each stretch is then worked on with what the others hold. The result must
 * not depend on where the cuts were.
 */
public interface WholeGroupOperator extends GroupOperator {
  /** Of no rows so far. */
  Summary newSummary();

  Pass newPass(RecordSink next, Workbench bench);

  /** Whether the work on a stretch may read rows of the others, beyond their summaries. */
  default boolean readsOtherStretches() {
    return true;
  }

  /** An operator at work in one task. */
  interface Pass {
    void apply(GroupRows group);

    void apply(Stretch stretch);

    /** Hands on all that it still holds. */
    default void flush() {}
  }

  @Override
  default Stage open(RecordSink next, Workbench bench) {
    return HeldGroups.whole(newPass(next, bench), bench);
  }
}
