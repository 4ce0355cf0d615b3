package dev.secsort.internal.beam.files;

import dev.secsort.error.SortException;
import java.io.Serializable;
import java.util.function.Supplier;

/**
 * What every step of one job holds: the way to its run, and the rule for failures.
 *
 * @param standsAlone no driver is waiting on the pipeline, so its steps must publish the result and
 *     clear the workspace
 */
record StepContext(RunRef ref, boolean standsAlone) implements Serializable {

  Run run() {
    return ref.get();
  }

  /** Does a step's work, and records any failure for the driver. */
  <T> T guard(Run run, Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw fail(run, e);
    } catch (OutOfMemoryError e) {
      // After an Error, DirectRunner may hang, or end with no word of the cause.
      throw fail(run, new SortException("Java ran out of memory; give it a larger heap", e));
    }
  }

  private RuntimeException fail(Run run, RuntimeException cause) {
    RuntimeException failure = run.outcome().fail(cause);
    if (standsAlone) {
      run.environment().afterFinalStep();
    }
    return failure;
  }

  /** After the last step, does what a driver would do if there were one. */
  void standInForDriver(Run run) {
    if (standsAlone) {
      guard(run, () -> run.publish().orElseThrow());
      run.environment().afterFinalStep();
    }
  }
}
