package dev.secsort.internal.group;

import dev.secsort.internal.sort.Batch;
import dev.secsort.internal.sort.Counted;
import dev.secsort.internal.sort.Limit;
import dev.secsort.internal.sort.LimitFilter;
import dev.secsort.internal.sort.PreShuffleFilter;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.sort.RepeatCounter;
import java.io.Serializable;
import java.util.Optional;
import java.util.function.Consumer;

/** How a job spares the shuffle some of its records. */
public sealed interface Thinning extends Serializable {
  /** A filter for one split, which hands what is left to {@code downstream}. */
  Optional<PreShuffleFilter> newFilter(long memory, Consumer<Batch> downstream);

  /** Turns sorted records back into those that the filter was given, less any that it dropped. */
  default RecordSink restoreInto(RecordSink sink) {
    return sink;
  }

  /** Whether a filter drops more from a long split than from several short ones. */
  default boolean prefersLongSplits() {
    return false;
  }

  /** Every record is sent as it is. */
  record None() implements Thinning {
    @Override
    public Optional<PreShuffleFilter> newFilter(long memory, Consumer<Batch> downstream) {
      return Optional.empty();
    }
  }

  /** Equal records are sent as one, with a count. */
  record CountRepeats() implements Thinning {
    @Override
    public Optional<PreShuffleFilter> newFilter(long memory, Consumer<Batch> downstream) {
      return Optional.of(new RepeatCounter(memory, downstream));
    }

    @Override
    public RecordSink restoreInto(RecordSink sink) {
      return Counted.expandInto(sink);
    }
  }

  /** Rows that a limit cannot keep are dropped. */
  record DropBeyond(Limit limit, LimitFilter.EqualKeys equalKeys) implements Thinning {
    @Override
    public Optional<PreShuffleFilter> newFilter(long memory, Consumer<Batch> downstream) {
      return Optional.of(new LimitFilter(limit, equalKeys, memory, downstream));
    }

    @Override
    public boolean prefersLongSplits() {
      return true;
    }
  }
}
