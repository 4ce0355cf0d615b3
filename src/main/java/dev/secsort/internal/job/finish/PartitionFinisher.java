package dev.secsort.internal.job.finish;

import dev.secsort.internal.group.Summary;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.job.plan.Seams;
import dev.secsort.internal.sort.ExternalSorter;
import dev.secsort.internal.sort.Page;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.storage.SectionWriter;
import dev.secsort.internal.storage.Workspace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a partition's ranges, one at a time, into up to three segments: the end of a group that it
 * shares with the partition before, its whole groups, and the start of one that it shares with the
 * partition after.
 */
public final class PartitionFinisher implements AutoCloseable {
  private static final int SHARED_BEFORE = 0;
  private static final int WHOLE_GROUPS = 1;
  private static final int SHARED_AFTER = 2;
  private static final int PLACES = 3;

  private final Plan plan;
  private final int partition;
  private final ExternalSorter sorter;
  private final long spilledBefore;
  private final Workspace workspace;
  private final SectionWriter text;
  private final Seams.@Nullable CutGroup sharedBefore;
  private final Seams.@Nullable CutGroup sharedAfter;
  private final RecordSink sorted;
  private final List<Segment> segments = new ArrayList<>();
  private @Nullable SegmentWriter current;
  private int range;

  /** Writes to {@code text}, and closes it. */
  public PartitionFinisher(
      Plan plan, int partition, ExternalSorter sorter, Workspace workspace, SectionWriter text) {
    this.plan = plan;
    this.partition = partition;
    this.sorter = sorter;
    this.workspace = workspace;
    this.text = text;
    spilledBefore = sorter.bytesSpilled();
    sharedBefore = plan.seams().before(partition).orElse(null);
    sharedAfter = plan.seams().before(partition + 1).orElse(null);
    sorted = plan.operators().thinning().restoreInto(new Divider());
  }

  /** The least place that a partition's segments can have. */
  public static int firstPlaceOf(int partition) {
    return PLACES * partition;
  }

  /** Takes pages in the order of their ranges and, within a range, of the input. */
  public void add(int rangeOfPage, Page page) {
    if (rangeOfPage != range) {
      finishRange();
      range = rangeOfPage;
    }
    sorter.add(page);
  }

  private void finishRange() {
    sorter.sorted().drainTo(sorted);
    sorter.clear();
  }

  public List<Segment> finish() {
    finishRange();
    if (current != null) {
      current.bench().accounts().addSpilled(sorter.bytesSpilled() - spilledBefore);
      segments.add(current.finish());
    }
    text.close();
    return segments;
  }

  /** Hands each record to its segment. */
  private final class Divider implements RecordSink {

    private int slot = -1;
    private RecordSink sink = Summary.NONE;

    @Override
    public void accept(byte[] bytes, int record) {
      moveTo(slotOf(bytes, record));
      sink.accept(bytes, record);
    }

    @Override
    public void acceptAll(byte[] bytes, int[] records, int from, int to) {
      for (int start = from; start < to; ) {
        moveTo(slotOf(bytes, records[start]));
        int end = to;
        while (slotOf(bytes, records[end - 1]) != slot) {
          end--;
        }
        sink.acceptAll(bytes, records, start, end);
        start = end;
      }
    }

    @Override
    public void acceptAgain(byte[] bytes, int record, long times) {
      sink.acceptAgain(bytes, record, times);
    }

    private int slotOf(byte[] bytes, int record) {
      if (slot <= SHARED_BEFORE && sharedBefore != null && sharedBefore.holds(bytes, record)) {
        return SHARED_BEFORE;
      }
      return sharedAfter != null && sharedAfter.holds(bytes, record) ? SHARED_AFTER : WHOLE_GROUPS;
    }

    private void moveTo(int next) {
      if (next == slot) {
        return;
      } else if (current != null) {
        segments.add(current.finish());
      }
      slot = next;
      current = new SegmentWriter(plan, workspace, text, firstPlaceOf(partition) + slot);
      current.bench().fedBy(sorter);
      Seams.CutGroup cut =
          slot == SHARED_BEFORE ? sharedBefore : slot == SHARED_AFTER ? sharedAfter : null;
      sink = cut == null ? current.openGroups() : current.openStretch(cut.number(), 0);
    }
  }

  @Override
  public void close() {
    try (sorter;
        text) {
      if (current != null) {
        current.close();
      }
    }
  }
}
