package dev.secsort.internal.beam.files;

import dev.secsort.error.SortException;
import dev.secsort.error.UsageException;
import dev.secsort.internal.beam.Engine;
import dev.secsort.internal.format.Opener;
import dev.secsort.internal.job.plan.Layout;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.job.write.Assembly;
import dev.secsort.internal.job.write.Destination;
import dev.secsort.internal.job.write.FinalAssembly;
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
import java.util.Optional;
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

/** The steps run on other machines, which share only the input's and the output's file systems. */
final class SharedStorage implements Environment {
  private final Workspace workspace;
  private final @Nullable String tempDir;
  private final Outcome outcome;
  private final Thread onShutdown = new Thread(this::close);
  private volatile JobListener listener = note -> {};
  private volatile @Nullable ClusterJob job;
  private boolean closed;

  record Factory(Engine engine) implements Environment.Factory {
    @Override
    public JobOptions admit(JobOptions job) {
      List<String> paths = new ArrayList<>(job.allInputs());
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
  public Assembly assembly(Plan plan, Destination destination) {
    return new FinalAssembly(plan, destination, workspace);
  }

  @Override
  public String sortValuesFolder() {
    return Objects.requireNonNullElse(tempDir, BufferedExternalSorter.options().getTempLocation());
  }

  @Override
  public void releaseSorted(Iterable<?> blocks) {
    SortValuesFiles.delete(blocks);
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
    this.listener = listener;
    Runtime.getRuntime().addShutdownHook(onShutdown); // The job would outlive a stopped driver.
    try {
      ClusterJob submitted = new ClusterJob(pipeline.run(), listener);
      job = submitted;
      return submitted.await();
    } catch (RuntimeException e) {
      Optional<String> runsOn = stopJob();
      if (runsOn.isPresent()) {
        throw new SortException(e.getMessage() + "; " + runsOn.get(), e);
      }
      SortException own = SortException.within(e);
      throw own != null ? own : outcome.failure().orElse(e);
    }
  }

  private Optional<String> stopJob() {
    return Optional.ofNullable(job)
        .flatMap(ClusterJob::stop)
        .map(why -> why + "; once it has ended, delete " + workspace.folder());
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

  /** A job that cannot be stopped keeps its workspace. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      stopJob().ifPresentOrElse(listener::note, workspace::close);
      try {
        Runtime.getRuntime().removeShutdownHook(onShutdown);
      } catch (IllegalStateException shuttingDown) {
        // Then it has been started, and finds nothing left to do.
      }
    }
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
