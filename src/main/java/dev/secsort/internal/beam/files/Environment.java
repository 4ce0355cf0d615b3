package dev.secsort.internal.beam.files;

import dev.secsort.internal.beam.Engine;
import dev.secsort.internal.format.Opener;
import dev.secsort.internal.job.plan.Layout;
import dev.secsort.internal.job.plan.Placement;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.job.write.Assembly;
import dev.secsort.internal.job.write.Destination;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Answers every "where do I run" for one run: all in one process, or on workers that share only
 * storage. No step asks which it is.
 */
sealed interface Environment extends AutoCloseable permits InProcess, SharedStorage {
  /** Makes a run's environment on one engine. */
  interface Factory {
    /** The job as it will run there. What cannot run is refused, without touching a file. */
    JobOptions admit(JobOptions job);

    Environment open(JobOptions job, Destination destination);
  }

  static Factory on(Engine engine) {
    return engine.placement() == Placement.CLUSTER
        ? new SharedStorage.Factory(engine)
        : new InProcess.Factory(engine);
  }

  Workspace workspace();

  /** How to read the inputs that cannot be read by offset. */
  Opener opener();

  Transport transport(Layout layout);

  Assembly assembly(Plan plan, Destination destination);

  /** The folder in which SortValues spills. */
  String sortValuesFolder();

  /** Frees what SortValues has spilled for one partition's blocks, once they have been read. */
  void releaseSorted(Iterable<?> blocks);

  Outcome outcome();

  /** Makes the run known to whatever will run its steps. */
  RunRef share(Run run);

  /** Runs the pipeline to its end. A step's failure is thrown as it is, not wrapped. */
  PipelineResult.@Nullable State run(Pipeline pipeline, JobListener listener);

  /** Adds what a pipeline with no driver needs after its last step, to clear the workspace. */
  PCollection<SortSummary> withCleanUp(PCollection<SortSummary> summary);

  /** In a pipeline with no driver, follows a step that has failed or has published the result. */
  void afterFinalStep();

  @Override
  void close();
}
