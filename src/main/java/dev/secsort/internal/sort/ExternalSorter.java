package dev.secsort.internal.sort;

import dev.secsort.internal.scratch.SpillFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Sorts any number of records by key, stably, in bounded memory. Reusable, and not thread-safe.
 *
 * <p>Records that fit the budget are radix sorted in memory. Beyond it, sorted runs go to one spill
 * file, under checksums, and are merged; in several passes if there are very many. That file never
 * outgrows the records. At worst, the memory is twice the budget, while a buffer grows or runs are
 * merged, or else three of the largest pages.
 */
public final class ExternalSorter implements AutoCloseable {
  /** The memory that sorting takes for each record, beyond its bytes. */
  public static final int BYTES_AN_ENTRY = 2 * Long.BYTES;

  /** Longer runs leave every cache, and sort no faster than a merge of shorter ones. */
  private static final long LONGEST_RUN = 64L << 20;

  private final long budget;
  private final RunStore store;
  private final RecordBuffer buffer = new RecordBuffer();
  private List<RecordCursor> runs = new ArrayList<>();
  private int largestPage = RunStore.PAGE_BYTES;

  public ExternalSorter(long budget, Supplier<SpillFile> newSpillFile) {
    this.budget = Math.min(budget, LONGEST_RUN);
    this.store = new RunStore(newSpillFile);
  }

  public void add(Page page) {
    int length = page.length();
    largestPage = Math.max(largestPage, length);
    if (buffer.size() > 0 && buffer.footprint() + length > budget) {
      spillBuffer();
    }
    page.copyTo(buffer.reserve(length), buffer.size());
    buffer.takeIn(length);
  }

  /** The records added since the last {@link #clear}, in order. Call it once. */
  public RecordCursor sorted() {
    if (runs.isEmpty()) {
      return buffer.sort();
    }
    spillBuffer();
    int fanIn = (int) Math.max(2, budget / largestPage);
    while (runs.size() > fanIn) {
      List<RecordCursor> merged = new ArrayList<>();
      for (int from = 0; from < runs.size(); from += fanIn) {
        List<RecordCursor> some = runs.subList(from, Math.min(runs.size(), from + fanIn));
        merged.add(some.size() == 1 ? some.get(0) : store.write(new Merge(some)));
      }
      runs = merged;
    }
    return new Merge(runs);
  }

  private void spillBuffer() {
    runs.add(store.write(buffer.sort()));
    buffer.clear();
  }

  public long bytesSpilled() {
    return store.bytesWritten();
  }

  /** Forgets all records and deletes the spill file, but keeps the buffers for the next sort. */
  public void clear() {
    buffer.clear();
    runs.clear();
    largestPage = RunStore.PAGE_BYTES;
    store.close();
  }

  @Override
  public void close() {
    clear();
  }
}
