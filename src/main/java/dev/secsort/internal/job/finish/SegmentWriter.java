package dev.secsort.internal.job.finish;

import dev.secsort.internal.group.OperatorChain;
import dev.secsort.internal.group.Stage;
import dev.secsort.internal.group.StoredStretch;
import dev.secsort.internal.group.Workbench;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.storage.SectionWriter;
import dev.secsort.internal.storage.Workspace;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes one segment's sorted records through the operators, as far as they can go in this task. */
final class SegmentWriter implements AutoCloseable {
  private final Plan plan;
  private final Workspace workspace;
  private final SectionWriter text;
  private final int place;
  private final Workbench bench;
  private List<Stage> stages = List.of();
  private StoredStretch.@Nullable Writer store;
  private @Nullable Supplier<Segment> result;

  /** What is written goes to {@code text}, which the caller closes. */
  SegmentWriter(Plan plan, Workspace workspace, SectionWriter text, int place) {
    this.plan = plan;
    this.workspace = workspace;
    this.text = text;
    this.place = place;
    bench = plan.operators().newWorkbench(plan.layout().groupSizes(), workspace::newSpillFile);
  }

  Workbench bench() {
    return bench;
  }

  /** Gives the way in for whole groups. */
  RecordSink openGroups() {
    PieceWriter piece = new PieceWriter(plan, text, bench, false);
    result = () -> new Segment.Groups(place, bench.accounts(), piece.finishGroups());
    return open(0, plan.operators().operators().size(), piece);
  }

  /** Gives the way in for a stretch of a cut group, at the operator with this index. */
  RecordSink openStretch(int group, int firstOperator) {
    OperatorChain chain = plan.operators();
    int end = chain.nextRound(firstOperator);
    if (end == chain.operators().size()) {
      PieceWriter piece = new PieceWriter(plan, text, bench, true);
      result = () -> new Segment.Written(place, bench.accounts(), group, piece.finishStretch());
      return open(firstOperator, end, piece);
    }
    StoredStretch.Writer stored =
        new StoredStretch.Writer(chain.operatorOfRound(end), workspace, bench);
    store = stored;
    result = () -> new Segment.Waiting(place, bench.accounts(), group, end, stored.finish());
    return open(firstOperator, end, stored);
  }

  private RecordSink open(int from, int to, RecordSink end) {
    stages = plan.operators().open(from, to, end, bench);
    return stages.isEmpty() ? end : stages.get(0);
  }

  Segment finish() {
    stages.forEach(Stage::finish);
    Segment segment = Objects.requireNonNull(result).get();
    close();
    return segment;
  }

  @Override
  public void close() {
    try (bench) {
      if (store != null) {
        store.close();
      }
    }
  }
}
