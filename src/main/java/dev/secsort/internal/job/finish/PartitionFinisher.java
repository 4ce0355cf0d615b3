package dev.secsort.internal.job.finish;

import dev.secsort.internal.job.write.PartitionResult;
import dev.secsort.internal.job.write.InPlaceOutput;
import dev.secsort.internal.job.write.Piece;
import dev.secsort.internal.job.write.GroupLimit;

import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.scratch.SpillFile;
import dev.secsort.internal.sort.Counted;
import dev.secsort.internal.sort.ExternalSorter;
import dev.secsort.internal.sort.KeyWatch;
import dev.secsort.internal.sort.Page;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.sort.SpillSpace;
import dev.secsort.internal.storage.Section;
import dev.secsort.internal.storage.SectionLog;
import dev.secsort.internal.storage.SectionWriter;
import dev.secsort.internal.storage.Workspace;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sorts a partition's ranges, one at a time, and selects and formats their rows. */
public final class PartitionFinisher implements AutoCloseable {
  private final int partition;
  private final ExternalSorter sorter;
  private final long spilledBefore;
  private final @Nullable InPlaceOutput output;
  private final PieceWriter piece;
  private final SectionLog candidates;
  private final SpillSpace limitSpace;
  private final @Nullable GroupLimit limit;
  private final RecordSink sorted;
  private final RowCount dropped = new RowCount();
  private int range;
  private long groupsEnded;

  public PartitionFinisher(
      Plan plan,
      int partition,
      ExternalSorter sorter,
      Workspace workspace,
      @Nullable InPlaceOutput output,
      Supplier<SpillFile> newSpillFile) {
    this.partition = partition;
    this.sorter = sorter;
    this.output = output;
    spilledBefore = sorter.bytesSpilled();
    SectionWriter file =
        output == null ? new SectionWriter(workspace.newPath("piece")) : output.writerOf(partition);
    piece = new PieceWriter(file, plan.input().schema());
    candidates = new SectionLog(workspace.newPath("candidates"));
    limitSpace = new SpillSpace(newSpillFile);
    limit =
        plan.limit() == null
            ? null
            : new GroupLimit(
                plan.limit(), limitSpace, dropped, () -> groupsEnded++ == 0 ? candidates : piece);
    RecordSink selected = limit == null ? piece : limit;
    RecordSink rows = plan.input().schema().distinct() ? withoutRepeats(selected) : selected;
    sorted = plan.countsRepeats() ? Counted.expandInto(rows) : rows;
  }

  private RecordSink withoutRepeats(RecordSink sink) {
    KeyWatch keys = new KeyWatch();
    return new RecordSink() {
      @Override
      public void accept(byte[] bytes, int record) {
        (keys.startsKey(bytes, record) ? sink : dropped).accept(bytes, record);
      }

      @Override
      public void acceptAgain(byte[] bytes, int record, long times) {
        dropped.acceptAgain(bytes, record, times);
      }
    };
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

  public PartitionResult finish() {
    finishRange();
    List<Section> firstCandidates = List.of();
    List<Section> lastCandidates = List.of();
    if (limit != null) {
      List<Section> ended = candidates.take();
      limit.endGroup(candidates);
      firstCandidates = groupsEnded == 0 ? candidates.take() : ended;
      lastCandidates = candidates.take();
      candidates.close();
    }
    Piece finished = piece.finish().orElse(null);
    if (output != null) {
      output.startSync();
    }
    long spilled = sorter.bytesSpilled() - spilledBefore + limitSpace.bytesSpilled();
    return new PartitionResult(
        partition, firstCandidates, finished, lastCandidates, dropped, spilled);
  }

  @Override
  public void close() {
    try (sorter;
        limitSpace;
        piece) {
      candidates.close();
    }
  }
}
