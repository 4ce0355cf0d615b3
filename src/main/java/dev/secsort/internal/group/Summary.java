package dev.secsort.internal.group;

import dev.secsort.internal.sort.RecordSink;
import java.io.Serializable;

/** What one operator needs to know of a stretch of a group, whose records it takes in order. */
public interface Summary extends RecordSink, Serializable {
  /** For an operator that needs only the ranks of the rows. */
  Summary NONE = Nothing.INSTANCE;

  /** Takes in the same operator's summary of the stretch that follows. */
  void append(Summary later);

  /** Keeps nothing. */
  enum Nothing implements Summary {
    INSTANCE;

    @Override
    public void accept(byte[] bytes, int record) {}

    @Override
    public void acceptAll(byte[] bytes, int[] records, int from, int to) {}

    @Override
    public void append(Summary later) {}
  }
}
