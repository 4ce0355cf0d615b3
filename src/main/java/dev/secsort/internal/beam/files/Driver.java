package dev.secsort.internal.beam.files;

import dev.secsort.error.SortException;
import dev.secsort.internal.beam.Engine;
import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import java.io.IOException;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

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
      PipelineResult.State state;
      try {
        state = await(pipeline.run(), run);
      } catch (RuntimeException e) {
        SortException own = SortException.within(e);
        throw own != null && !run.plan().placement().isInProcess()
            ? own
            : run.outcome().failure().orElse(e);
      }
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

  /** A cluster's job would outlive a driver that is stopped, so that cancels it. */
  private static PipelineResult.State await(PipelineResult result, Run run) {
    if (run.plan().placement().isInProcess()) {
      return result.waitUntilFinish();
    }
    Thread onShutdown = new Thread(() -> cancel(result, run));
    Runtime.getRuntime().addShutdownHook(onShutdown);
    try {
      return result.waitUntilFinish();
    } finally {
      try {
        Runtime.getRuntime().removeShutdownHook(onShutdown);
      } catch (IllegalStateException shuttingDown) {
        // The hook is what ended the wait.
      }
    }
  }

  private static void cancel(PipelineResult result, Run run) {
    try (run) {
      result.cancel();
    } catch (IOException | RuntimeException e) {
      Logger log = LoggerFactory.getLogger(Driver.class);
      log.error("The job could not be cancelled, and may still be running", e);
    }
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
