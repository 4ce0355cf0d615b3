package dev.secsort.internal.sort;

import dev.secsort.internal.scratch.SpillFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Sorts any number of records by key, stably, in bounded memory. Reusable, and not thread-safe.
 *
 * <p>Records that fit the budget are radix sorted in memory. Beyond it, sorted runs go to disk,
 * under checksums, and are merged; in several passes if there are very many. They take the place of
 * spent pages, and never more space than the records. At worst, the memory is twice the budget,
 * while a buffer grows or runs are merged, or else three of the largest pages.
 */
public final class ExternalSorter implements AutoCloseable {
  /** The memory that sorting takes for each record, beyond its bytes. */
  public static final int BYTES_AN_ENTRY = 2 * Long.BYTES;

  /** Longer runs leave every cache, and sort no faster than a merge of shorter ones. */
  private static final long LONGEST_RUN = 64L << 20;

  private final long budget;
  private final RunStore store;
  private RecordBuffer buffer = new RecordBuffer();
  private List<RecordCursor> runs = new ArrayList<>();
  private int largestPage = RunStore.PAGE_BYTES;
  private long bytesSpilled;

  public ExternalSorter(long budget, Supplier<SpillFile> newSpillFile) {
    this(budget, new RunStore(newSpillFile));
  }

  private ExternalSorter(long budget, RunStore store) {
    this.budget = Math.min(budget, LONGEST_RUN);
    this.store = store;
  }

  /** Another sorter for the same thread. Each spills into the space that the other has read. */
  public ExternalSorter sibling(long itsBudget) {
    return new ExternalSorter(itsBudget, store);
  }

  public void add(Page page) {
    int length = page.length();
    largestPage = Math.max(largestPage, length);
    if (buffer.size() > 0 && buffer.footprint() + length > budget) {
      spillBuffer();
    }
    page.copyTo(buffer.reserve(length), buffer.size());
    buffer.takeIn(length);
    if (page instanceof Page.Spent spent) {
      store.reuse(spent.file(), spent.extent());
    }
  }

  /** The records added since the last {@link #clear}, in order. Call it once. */
  public RecordCursor sorted() {
    if (runs.isEmpty()) {
      return buffer.sort();
    }
    spillBuffer();
    if (largestPage > budget / 2) {
      buffer = new RecordBuffer(); // The merge and its reader need the room for long records.
    }
    int fanIn = (int) Math.max(2, budget / largestPage);
    while (runs.size() > fanIn) {
      List<RecordCursor> merged = new ArrayList<>();
      for (int from = 0; from < runs.size(); from += fanIn) {
        List<RecordCursor> some = runs.subList(from, Math.min(runs.size(), from + fanIn));
        merged.add(some.size() == 1 ? some.get(0) : spill(new Merge(some)));
      }
      runs = merged;
    }
    return new Merge(runs);
  }

  private void spillBuffer() {
    runs.add(spill(buffer.sort()));
    buffer.clear();
  }

  private RecordCursor spill(RecordCursor records) {
    RunStore.Run run = store.write(this, records);
    bytesSpilled += run.size;
    return run;
  }

  /** All that this has ever written, in every pass. */
  public long bytesSpilled() {
    return bytesSpilled;
  }

  /** Forgets all records and frees their space, but keeps the buffers for the next sort. */
  public void clear() {
    buffer.clear();
    runs.clear();
    largestPage = RunStore.PAGE_BYTES;
    store.release(this);
  }

  @Override
  public void close() {
    clear();
  }
}
