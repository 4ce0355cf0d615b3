package dev.secsort.internal.beam.files;

import dev.secsort.error.SortException;
import dev.secsort.internal.beam.Engine;
import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Runs the file job as a pipeline of its own, waits for it, publishes, and always clears up. */
public final class Driver {
  private Driver() {}

  public static SortSummary run(
      JobOptions job, Tuning tuning, PipelineOptions options, JobListener listener) {
    Launch launch = new Launch(job, Engine.of(options), tuning);
    Pipeline pipeline =
        Pipeline.create(options); // It registers the file systems that we plan with.
    try (Run run = launch.plan(listener)) {
      pipeline.apply("SortFiles", new Planned(new FileJob(run, false)));
      PipelineResult.State state = run.environment().run(pipeline, listener);
      // Here it happens once, where two attempts at a step could undo each other's renames.
      return run.publish().orElseThrow(() -> whyNotReady(run, state));
    }
  }

  private static RuntimeException whyNotReady(Run run, PipelineResult.@Nullable State state) {
    String how = state == null ? "could not be followed to its end" : "ended as " + state;
    return run.outcome()
        .failure()
        .orElse(new SortException("the job " + how + ", and gave no result"));
  }

  private static final class Planned extends PTransform<PBegin, PCollection<SortSummary>> {
    private static final long serialVersionUID = 1;

    private final transient FileJob job;

    Planned(FileJob job) {
      this.job = job;
    }

    @Override
    public PCollection<SortSummary> expand(PBegin begin) {
      return job.expand(begin);
    }
  }
}
