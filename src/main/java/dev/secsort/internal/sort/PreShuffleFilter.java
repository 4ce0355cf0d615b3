package dev.secsort.internal.sort;

/** Spares the shuffle some of a split's records. Those with equal keys leave it in their order. */
public interface PreShuffleFilter {
  void add(Batch batch);

  /** Hands on all that it still holds. */
  void flush();

  /** The rows that it has dropped for good. */
  default RowCount dropped() {
    return new RowCount();
  }
}
