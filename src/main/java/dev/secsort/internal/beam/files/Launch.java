package dev.secsort.internal.beam.files;

import dev.secsort.error.UsageException;
import dev.secsort.internal.beam.Engine;
import dev.secsort.internal.job.plan.Input;
import dev.secsort.internal.job.plan.InputSurvey;
import dev.secsort.internal.job.plan.Opener;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.job.plan.Planner;
import dev.secsort.internal.job.plan.Request;
import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.internal.job.write.Destination;
import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.storage.Storage;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/** Takes a job from its options to a planned run, refusing what cannot work before any starts. */
public final class Launch {
  private final Request request;
  private final Engine engine;
  private final Tuning tuning;

  /** Checks all that can be checked without a file system. */
  public Launch(JobOptions options, Engine engine, Tuning tuning) {
    this.tuning = tuning;
    this.engine = engine;
    if (engine.placement().isInProcess()) {
      long heapShare = Runtime.getRuntime().maxMemory() / 2;
      request =
          Request.parse(options.toBuilder().memory(Math.min(options.memory(), heapShare)).build());
    } else {
      request = Request.parse(options);
      requireSharedPaths(options);
    }
  }

  private void requireSharedPaths(JobOptions options) {
    List<String> paths = new ArrayList<>(options.inputs());
    paths.add(options.output());
    if (options.rejects() != null) {
      paths.add(options.rejects());
    }
    for (String path : paths) {
      if (path.equals(Storage.STANDARD_STREAM)) {
        throw new UsageException(
            "a cluster's workers cannot reach standard input or output;"
                + " give input files and --output");
      } else if (Storage.isLocal(path) && !engine.seesLocalFiles()) {
        throw new UsageException(
            path + " is a local path, which Dataflow's workers cannot reach; give a gs:// path");
      }
    }
    if (options.rejects() != null
        && !Storage.fileSystemOf(options.rejects())
            .equals(Storage.fileSystemOf(options.output()))) {
      throw new UsageException(
          "on a cluster, --rejects must be on the same file system or bucket as --output");
    }
  }

  /** Plans the job, and adds it to a pipeline that someone else will run. */
  public PCollection<SortSummary> expand(PBegin begin, JobListener listener) {
    return new FileJob(plan(listener), true).expand(begin);
  }

  /** The caller closes the run. */
  Run plan(JobListener listener) {
    Destination destination = Destination.of(request.options());
    if (!engine.placement().isInProcess()) {
      if (destination.output().isStream()
          || (destination.rejects() != null && destination.rejects().isStream())) {
        throw new UsageException("a cluster's workers cannot write to a device or a pipe");
      }
      Plan plan = plan(Opener.onWorkers(), destination, listener);
      Workspace workspace = Workspace.createShared(Storage.folderOf(destination.output().path()));
      return new Run(plan, destination, workspace, listener);
    }
    Scratch scratch = Scratch.create(Scratch.parent(request.options().tempDir()));
    try {
      Plan plan = plan(Opener.spooling(scratch), destination, listener);
      return new Run(plan, destination, Workspace.inProcess(scratch), listener);
    } catch (RuntimeException e) {
      scratch.close();
      throw e;
    }
  }

  private Plan plan(Opener opener, Destination destination, JobListener listener) {
    Input input = InputSurvey.survey(request, opener, listener);
    if (destination.rejects() != null) {
      input.requireApartFrom(destination.rejects());
    }
    return Planner.plan(request, input, engine.placement(), engine.threads(), tuning);
  }
}
