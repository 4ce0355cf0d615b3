package dev.secsort.internal.beam.files;

import dev.secsort.internal.job.write.Commit;
import java.util.Optional;

/**
 * How a run ended, for its driver. A Beam pipeline has no way to hand back a value, and Dataflow
 * hands back no exception.
 */
interface Outcome {
  void succeed(Commit.Ready result);

  /** What some attempt at the last step has made ready, if any has. */
  Optional<Commit.Ready> ready();

  /** Runs the check, unless an earlier attempt has passed it and may have renamed files since. */
  void beginPublishing(Runnable check);

  /** Notes a step's failure, and returns what the step should throw. */
  RuntimeException fail(RuntimeException failure);

  Optional<RuntimeException> failure();
}
