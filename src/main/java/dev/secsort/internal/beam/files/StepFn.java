package dev.secsort.internal.beam.files;

import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;

/**
 * Runs one step of the file job. All steps share this DoFn because Beam generates code for each
 * DoFn class, and start-up would pay for every one.
 */
final class StepFn<InputT, OutputT> extends DoFn<InputT, OutputT> {
  private static final long serialVersionUID = 1;

  /** A step's work on one element. */
  interface Step<InputT, OutputT> extends Serializable {
    List<OutputT> apply(InputT element, Run run);

    /** Whether the job is over once this has succeeded. */
    default boolean isLast() {
      return false;
    }
  }

  private final StepContext context;
  private final Step<InputT, OutputT> step;

  StepFn(StepContext context, Step<InputT, OutputT> step) {
    this.context = context;
    this.step = step;
  }

  @ProcessElement
  public void process(ProcessContext element) {
    Run run = context.run();
    List<OutputT> results = context.guard(run, () -> step.apply(element.element(), run));
    if (step.isLast()) {
      context.standInForDriver(run);
    }
    results.forEach(element::output);
  }
}
