package dev.secsort.internal.job.write;

import dev.secsort.internal.job.finish.Segment;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.storage.Compression;
import dev.secsort.internal.storage.SectionWriter;
import dev.secsort.internal.storage.StagedFile;
import dev.secsort.internal.storage.Storage;
import dev.secsort.internal.storage.Target;
import dev.secsort.internal.storage.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;

/** How the text of segments gets into the output's files, which are not published yet. */
public interface Assembly {
  /** The quickest way for tasks that share one process. */
  static Assembly inProcess(Plan plan, Destination destination, Workspace workspace) {
    Target target = destination.output();
    boolean isPlainFile =
        Storage.isLocal(target.path())
            && !target.isStream()
            && !destination.isFolder()
            && Compression.of(target.name()) == Compression.NONE;
    if (isPlainFile && plan.hasKnownSizes()) {
      return new InPlaceAssembly(plan, new GrowingFile(target, plan.output().header(), workspace));
    } else if (isPlainFile && !plan.placement().repeatsSteps()) {
      return new EagerAssembly(plan, new GrowingFile(target, plan.output().header(), workspace));
    }
    return new FinalAssembly(plan, destination, workspace);
  }

  /** Whether it must be told, by {@link #expect}, how much each split sends to each range. */
  default boolean needsSizes() {
    return false;
  }

  default void expect(int split, long[] bytesOfRanges) {}

  /** Where a partition is to write, if not in a work file of its own. */
  default Optional<SectionWriter> writerOf(int partition) {
    return Optional.empty();
  }

  /** Hears of a sorted partition's segments. */
  default void takePartition(int partition, List<Segment> segments) {}

  /** Hears of a segment that takes the place of one that was waiting. */
  default void takeStretch(Segment segment) {}

  /**
   * Completes one of so many parts, under a temporary name or straight into its stream.
   *
   * @param progress takes each further share of that part, out of 1
   */
  StagedFile finish(Part part, int parts, DoubleConsumer progress);
}
