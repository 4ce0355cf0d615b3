package dev.secsort.internal.beam.files;

import dev.secsort.error.SortException;
import dev.secsort.error.UsageException;
import dev.secsort.internal.beam.Engine;
import dev.secsort.internal.job.plan.Layout;
import dev.secsort.internal.format.Opener;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.job.write.Destination;
import dev.secsort.internal.job.write.InPlaceOutput;
import dev.secsort.internal.storage.SharedWorkspace;
import dev.secsort.internal.storage.Storage;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.extensions.sorter.BufferedExternalSorter;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The steps run on other machines, which share only the input's and the output's file systems. */
final class SharedStorage implements Environment {
  private final Workspace workspace;
  private final @Nullable String tempDir;
  private final Outcome outcome;

  record Factory(Engine engine) implements Environment.Factory {
    @Override
    public JobOptions admit(JobOptions job) {
      List<String> paths = new ArrayList<>(job.inputs());
      paths.add(job.output());
      if (job.rejects() != null) {
        paths.add(job.rejects());
      }
      paths.forEach(this::requireReachable);
      if (job.rejects() != null
          && !Storage.fileSystemOf(job.rejects()).equals(Storage.fileSystemOf(job.output()))) {
        throw new UsageException(
            "on a cluster, --rejects must be on the same file system or bucket as --output");
      }
      return job;
    }

    private void requireReachable(String path) {
      if (path.equals(Storage.STANDARD_STREAM)) {
        throw new UsageException(
            "a cluster's workers cannot reach standard input or output;"
                + " give input files and --output");
      } else if (Storage.isLocal(path) && !engine.seesLocalFiles()) {
        throw new UsageException(
            path + " is a local path, which Dataflow's workers cannot reach; give a gs:// path");
      }
    }

    @Override
    public Environment open(JobOptions job, Destination destination) {
      if (destination.output().isStream()
          || (destination.rejects() != null && destination.rejects().isStream())) {
        throw new UsageException("a cluster's workers cannot write to a device or a pipe");
      }
      Workspace workspace = SharedWorkspace.beside(destination.output(), job.tempDir());
      return new SharedStorage(workspace, job.tempDir(), destination);
    }
  }

  SharedStorage(Workspace workspace, @Nullable String tempDir, Destination destination) {
    this.workspace = workspace;
    this.tempDir = tempDir;
    outcome = new StoredOutcome(workspace, destination);
  }

  @Override
  public Workspace workspace() {
    return workspace;
  }

  @Override
  public Opener opener() {
    return Opener.onWorkers();
  }

  @Override
  public Transport transport(Layout layout) {
    return new ShuffleTransport(layout);
  }

  @Override
  public @Nullable InPlaceOutput inPlaceOutput(Plan plan, Destination destination) {
    return null;
  }

  @Override
  public String sortValuesFolder() {
    return Objects.requireNonNullElse(tempDir, BufferedExternalSorter.options().getTempLocation());
  }

  @Override
  public Outcome outcome() {
    return outcome;
  }

  @Override
  public RunRef share(Run run) {
    try {
      workspace.createFolder(workspace.folder());
    } catch (IOException e) {
      throw SortException.cannot(
          "write in " + Storage.folderOf(run.destination().output().path()), e);
    }
    return StoredRun.write(run);
  }

  @Override
  public PipelineResult.@Nullable State run(Pipeline pipeline, JobListener listener) {
    try {
      return await(pipeline.run());
    } catch (RuntimeException e) {
      SortException own = SortException.within(e);
      throw own != null ? own : outcome.failure().orElse(e);
    }
  }

  /** A cluster's job would outlive a driver that is stopped, so that cancels it. */
  private PipelineResult.@Nullable State await(PipelineResult result) {
    Thread onShutdown = new Thread(() -> cancel(result));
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

  private void cancel(PipelineResult result) {
    try (workspace) {
      result.cancel();
    } catch (IOException | RuntimeException e) {
      Logger log = LoggerFactory.getLogger(Driver.class);
      log.error("The job could not be cancelled, and may still be running", e);
    }
  }

  /** The shuffle makes the commit durable first, so that a retry never needs a deleted file. */
  @Override
  public PCollection<SortSummary> withCleanUp(PCollection<SortSummary> summary) {
    return summary
        .apply("KeySummary", WithKeys.of(0))
        .setCoder(KvCoder.of(VarIntCoder.of(), summary.getCoder()))
        .apply("AwaitCommit", GroupByKey.create())
        .apply("CleanUp", ParDo.of(new CleanUpFn(workspace.folder())))
        .setCoder(summary.getCoder());
  }

  /** The step may be retried, so only a later one can clean up. */
  @Override
  public void afterFinalStep() {}

  @Override
  public void close() {
    workspace.close();
  }

  private static final class CleanUpFn
      extends DoFn<KV<Integer, Iterable<SortSummary>>, SortSummary> {
    private static final long serialVersionUID = 1;
    private final String folder;

    CleanUpFn(String folder) {
      this.folder = folder;
    }

    @ProcessElement
    public void process(ProcessContext element) {
      new SharedWorkspace(folder, null).close();
      element.element().getValue().forEach(element::output);
    }
  }
}
