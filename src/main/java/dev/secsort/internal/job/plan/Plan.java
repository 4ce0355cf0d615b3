package dev.secsort.internal.job.plan;

import dev.secsort.internal.format.OutputFormat;
import dev.secsort.internal.group.OperatorChain;
import dev.secsort.internal.sort.Boundaries;
import dev.secsort.job.JobOptions;
import java.io.Serializable;
import java.util.List;

/** Everything that is settled before the pipeline runs. Every step works from the same plan. */
public record Plan(
    JobOptions options,
    Placement placement,
    Input input,
    OperatorChain operators,
    OutputFormat output,
    Layout layout,
    List<Split> splits,
    Boundaries boundaries,
    Seams seams)
    implements Serializable {
  /** How many times the stretches of cut groups must hear of each other. */
  public long rounds() {
    return seams.cutsAnyGroup() ? operators.rounds() : 0;
  }

  /**
   * Whether the checksum is of the rows' texts, and so covers any that are rebuilt from keys. Where
   * rows may be dropped or changed, it is of their records.
   */
  public boolean checksTexts() {
    return hasKnownSizes();
  }

  /** Whether the size of every partition's output is known once the input has been read. */
  public boolean hasKnownSizes() {
    return operators.passesAll() && output.hasKnownSizes();
  }
}
