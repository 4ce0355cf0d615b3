package dev.secsort.internal.beam.files;

import dev.secsort.error.SortException;
import dev.secsort.internal.job.finish.Segment;
import dev.secsort.internal.job.finish.StretchTask;
import dev.secsort.internal.job.write.Commit;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * What some tasks have achieved, as it passes from step to step after the sort.
 *
 * @param intakes the readers' sum; over all elements of a step there is exactly one
 * @param tasks what is to be done next
 * @param spentFiles work files that nothing needs once every element of this step has been made
 */
record Progress(
    List<Commit.Intake> intakes,
    List<Segment> segments,
    List<StretchTask> tasks,
    List<String> spentFiles)
    implements Serializable {
  /** The key under which all progress meets. */
  static final int GATHERED = 0;

  static Progress ofSegments(List<Segment> segments) {
    return new Progress(List.of(), segments, List.of(), List.of());
  }

  static Progress merge(Iterable<Progress> all) {
    Progress merged =
        new Progress(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (Progress each : all) {
      merged.intakes.addAll(each.intakes);
      merged.segments.addAll(each.segments);
      merged.tasks.addAll(each.tasks);
      merged.spentFiles.addAll(each.spentFiles);
    }
    return merged;
  }

  /** Merges all elements of a step, and frees the files that they are done with. */
  static Progress gather(Iterable<Progress> all, Run run) {
    Progress merged = merge(all);
    if (merged.intakes.size() != 1) {
      throw new SortException("internal check failed: the splits' reports did not arrive once");
    }
    run.discard(merged.spentFiles);
    return merged;
  }

  Commit.Intake intake() {
    return intakes.get(0);
  }
}
