package dev.secsort.internal.beam.files;

import dev.secsort.job.SortSummary;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.extensions.sorter.BufferedExternalSorter;
import org.apache.beam.sdk.extensions.sorter.ExternalSorter.Options.SorterType;
import org.apache.beam.sdk.extensions.sorter.SortValues;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/**
 * The graph of the file job, which is the same on every runner.
 *
 * <pre>
 * Read and encode -> GroupByKey -> SortValues -> Finish and format -> Commit
 * </pre>
 *
 * <p>Before the commit comes one round of steps for each operator that needs whole groups, if any
 * group is cut over partitions.
 */
final class FileJob {
  /** Beyond this, SortValues gains little, and the engine around it needs memory too. */
  private static final long MOST_SORT_VALUES_MB = 100;

  private final Run run;
  private final StepContext context;

  /** If {@code standsAlone}, no driver waits, so the pipeline itself publishes and clears up. */
  FileJob(Run run, boolean standsAlone) {
    this.run = run;
    context = new StepContext(run.environment().share(run), standsAlone);
  }

  PCollection<SortSummary> expand(PBegin begin) {
    PCollection<KV<Integer, Iterable<Progress>>> finished =
        begin
            .apply("ReadAndEncode", Read.from(new BlockSource(context, run.plan())))
            .apply("GroupByPartition", GroupByKey.create())
            .apply("SortBlocks", SortValues.create(sorterOptions()))
            .apply("FinishAndFormat", step(new AfterSortValues<>(new FinishStep())))
            .setCoder(keyed(Progress.class))
            .apply("GatherPieces", GroupByKey.create());
    for (int round = 1; round <= run.plan().rounds(); round++) {
      finished = finishCutGroups(finished, round);
    }
    PCollection<SortSummary> summary =
        run.destination().isFolder()
            ? commitFolder(finished)
            : finished.apply("Commit", step(new CommitSteps.WriteFile()));
    summary.setCoder(SerializableCoder.of(SortSummary.class));
    return context.standsAlone() ? run.environment().withCleanUp(summary) : summary;
  }

  private PCollection<KV<Integer, Iterable<Progress>>> finishCutGroups(
      PCollection<KV<Integer, Iterable<Progress>>> soFar, int round) {
    return soFar
        .apply("ScanSummaries" + round, step(new StretchSteps.Scan()))
        .setCoder(keyed(Progress.class))
        .apply("SpreadStretches" + round, GroupByKey.create())
        .apply("FinishStretches" + round, step(new StretchSteps.Finish()))
        .setCoder(keyed(Progress.class))
        .apply("GatherStretches" + round, GroupByKey.create());
  }

  private PCollection<SortSummary> commitFolder(
      PCollection<KV<Integer, Iterable<Progress>>> finished) {
    return finished
        .apply("PlanParts", step(new CommitSteps.PlanParts()))
        .setCoder(keyed(CommitSteps.Order.class))
        .apply("SpreadParts", GroupByKey.create())
        .apply("WriteParts", step(new CommitSteps.WritePart()))
        .setCoder(keyed(CommitSteps.Assembled.class))
        .apply("GatherParts", GroupByKey.create())
        .apply("Commit", step(new CommitSteps.GatherParts()));
  }

  private <InputT, OutputT> ParDo.SingleOutput<InputT, OutputT> step(
      StepFn.Step<InputT, OutputT> step) {
    return ParDo.of(new StepFn<>(context, step));
  }

  private static <T extends Serializable> Coder<KV<Integer, T>> keyed(Class<T> type) {
    return KvCoder.of(VarIntCoder.of(), SerializableCoder.of(type));
  }

  /** The step that reads what SortValues gives, which is then no longer needed. */
  private record AfterSortValues<ValueT, OutputT>(
      StepFn.Step<KV<Integer, Iterable<ValueT>>, OutputT> step)
      implements StepFn.Step<KV<Integer, Iterable<ValueT>>, OutputT> {
    @Override
    public List<OutputT> apply(KV<Integer, Iterable<ValueT>> sorted, Run run) {
      try {
        return step.apply(sorted, run);
      } finally {
        run.environment().releaseSorted(sorted.getValue());
      }
    }
  }

  /** The default sorter needs Hadoop, even when nothing spills. */
  private BufferedExternalSorter.Options sorterOptions() {
    long megabytes = Math.min(run.plan().layout().taskBytes() >> 21, MOST_SORT_VALUES_MB);
    return BufferedExternalSorter.options()
        .withExternalSorterType(SorterType.NATIVE)
        .withMemoryMB((int) Math.max(1, megabytes))
        .withTempLocation(run.environment().sortValuesFolder());
  }
}
