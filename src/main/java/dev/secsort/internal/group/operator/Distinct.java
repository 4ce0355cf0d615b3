package dev.secsort.internal.group.operator;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.group.GroupOperator;
import dev.secsort.internal.group.RowIdentity;
import dev.secsort.internal.group.Stage;
import dev.secsort.internal.group.Workbench;
import dev.secsort.internal.sort.KeyWatch;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.sort.Records;
import dev.secsort.internal.sort.RowCount;

/**
 * Keeps the first of each set of repeats, and leaves the rows that tie in their order.
 *
 * <p>Repeats have equal keys, so only one run of ties is looked at at a time. What has been seen of
 * it is on the heap up to a bound. The rest of a longer run is sorted to find its repeats, and then
 * sorted back.
 */
public record Distinct(RowIdentity identity) implements GroupOperator {
  @Override
  public Stage open(RecordSink next, Workbench bench) {
    return new Filter(next, bench);
  }

  @Override
  public boolean needsTiesTogether() {
    return true;
  }

  private final class Filter implements Stage {
    private final RecordSink next;
    private final long seenBytes;
    private final RowCount dropped;
    private final KeyWatch lastKey = new KeyWatch();
    private final SeenRows seen = new SeenRows(identity);
    private final int[] single = new int[1];
    private final int[] kept = new int[Slices.MOST_ROWS];
    private int keptCount;
    private final LongRun overflow;

    Filter(RecordSink next, Workbench bench) {
      this.next = next;
      seenBytes = bench.sizes().seenBytes();
      overflow = new LongRun(identity, bench);
      dropped = bench.accounts().dropped();
    }

    @Override
    public void accept(byte[] bytes, int record) {
      single[0] = record;
      acceptAll(bytes, single, 0, 1);
    }

    @Override
    public void acceptAll(byte[] bytes, int[] records, int from, int to) {
      if (from == to) {
        return;
      }
      boolean tiesWithPrevious = !lastKey.startsKey(bytes, records[from]);
      for (int row = from; row < to; row++) {
        // The last row may tie with the first of the next batch.
        boolean tiesWithNext =
            row + 1 == to || Records.haveEqualKeys(bytes, records[row], bytes, records[row + 1]);
        if (!tiesWithPrevious) {
          endRun(bytes);
        }
        if (!(tiesWithPrevious || tiesWithNext) || isNew(bytes, records[row])) {
          kept[keptCount++] = records[row];
        }
        tiesWithPrevious = tiesWithNext;
      }
      lastKey.startsKey(bytes, records[to - 1]);
      passOn(bytes);
    }

    /** False also for a row that is left to the overflow. */
    private boolean isNew(byte[] bytes, int record) {
      boolean isFull = seen.footprint() > seenBytes;
      if (isFull ? seen.contains(bytes, record) : !seen.add(bytes, record)) {
        dropped.accept(bytes, record);
        return false;
      } else if (isFull) {

        overflow.add(bytes, record);
      }
      return !isFull;
    }

    private void passOn(byte[] bytes) {
      if (keptCount > 0) {
        next.acceptAll(bytes, kept, 0, keptCount);
        keptCount = 0;
      }
    }

    private void endRun(byte[] bytes) {
      seen.clear();
      if (!overflow.isEmpty()) {
        passOn(bytes);
        finish();
      }
    }

    @Override
    public void acceptAgain(byte[] bytes, int record, long times) {
      dropped.acceptAgain(bytes, record, times);
    }

    @Override
    public void finish() {
      if (!overflow.isEmpty()) {
        seen.clear();
        overflow.drainTo(next, dropped);
      }
    }
  }
}
