package dev.secsort.internal.beam.files;

import dev.secsort.error.SortException;
import dev.secsort.internal.beam.Engine;
import dev.secsort.internal.format.Opener;
import dev.secsort.internal.job.plan.Layout;
import dev.secsort.internal.job.plan.Placement;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.job.write.Assembly;
import dev.secsort.internal.job.write.Destination;
import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** The steps run in the driver's process, and share its heap and its scratch space. */
final class InProcess implements Environment {
  private static final Map<String, Run> RUNS = new ConcurrentHashMap<>();

  private final Placement placement;
  private final Scratch scratch;
  private final Workspace workspace;
  private final Outcome outcome = new HeapOutcome();

  record Factory(Engine engine) implements Environment.Factory {
    @Override
    public JobOptions admit(JobOptions job) {
      long heapShare = Runtime.getRuntime().maxMemory() / 2;
      return job.toBuilder().memory(Math.min(job.memory(), heapShare)).build();
    }

    @Override
    public Environment open(JobOptions job, Destination destination) {
      return new InProcess(engine.placement(), Scratch.create(Scratch.parent(job.tempDir())));
    }
  }

  private record Ref(String folder) implements RunRef {
    @Override
    public Run get() {
      Run run = RUNS.get(folder);
      if (run == null) {
        throw new SortException("the run was stopped, or this pipeline has been run before");
      }
      return run;
    }
  }

  private InProcess(Placement placement, Scratch scratch) {
    this.placement = placement;
    this.scratch = scratch;
    workspace = Workspace.inProcess(scratch);
  }

  @Override
  public Workspace workspace() {
    return workspace;
  }

  @Override
  public Opener opener() {
    return Opener.spooling(scratch);
  }

  @Override
  public Transport transport(Layout layout) {
    return placement == Placement.DIRECT
        ? new ScratchTransport(layout, scratch)
        : new ShuffleTransport(layout);
  }

  @Override
  public Assembly assembly(Plan plan, Destination destination) {
    return Assembly.inProcess(plan, destination, workspace);
  }

  @Override
  public String sortValuesFolder() {
    return scratch.folder().toString();
  }

  /** They go with the scratch space. DirectRunner may yet read the blocks again, to check them. */
  @Override
  public void releaseSorted(Iterable<?> blocks) {}

  @Override
  public Outcome outcome() {
    return outcome;
  }

  @Override
  public RunRef share(Run run) {
    RUNS.put(workspace.folder(), run);
    return new Ref(workspace.folder());
  }

  @Override
  public PipelineResult.@Nullable State run(Pipeline pipeline, JobListener listener) {
    try {
      return pipeline.run().waitUntilFinish();
    } catch (RuntimeException e) {
      throw outcome.failure().orElse(e);
    }
  }

  @Override
  public PCollection<SortSummary> withCleanUp(PCollection<SortSummary> summary) {
    return summary;
  }

  @Override
  public void afterFinalStep() {
    close();
  }

  @Override
  public void close() {
    RUNS.remove(workspace.folder());
    workspace.close();
  }
}
