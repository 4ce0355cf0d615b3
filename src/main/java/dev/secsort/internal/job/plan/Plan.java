package dev.secsort.internal.job.plan;

import dev.secsort.internal.sort.Boundaries;
import dev.secsort.internal.sort.Limit;
import dev.secsort.job.JobOptions;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything that is settled before the pipeline runs. Every step works from the same plan. */
public record Plan(
    JobOptions options,
    Placement placement,
    Input input,
    @Nullable Limit limit,
    Layout layout,
    List<Split> splits,
    Boundaries boundaries)
    implements Serializable {

  /** Whether equal records may travel as one. Whole rows seldom repeat, unless that is expected. */
  public boolean countsRepeats() {
    return limit == null && (input.schema().list() != null || input.schema().distinct());
  }
}
