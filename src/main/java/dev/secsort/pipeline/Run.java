package dev.secsort.pipeline;

import dev.secsort.write.DirectOutput;
import org.jspecify.annotations.Nullable;
import dev.secsort.write.PartitionFinisher;

import dev.secsort.job.JobListener;
import dev.secsort.job.Placement;
import dev.secsort.plan.Plan;
import dev.secsort.scratch.LazyScratch;
import dev.secsort.scratch.Scratch;
import dev.secsort.scratch.SpillFile;
import dev.secsort.sort.Scatter;
import dev.secsort.storage.Workspace;
import dev.secsort.write.Commit;
import dev.secsort.write.Destination;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/** One run of a file job, as one process sees it: the plan, and what that process's tasks share. */
final class Run implements AutoCloseable {
  private final Plan plan;
  private final Destination destination;
  private final Workspace workspace;
  private final JobListener listener;
  private final @Nullable DirectOutput directOutput;
private final Transport transport;
  private final Outcome outcome;
  private final long inputBytes;
  private final Queue<Scatter> idleScatters = new ConcurrentLinkedQueue<>();
  private final AtomicInteger firstFailedSplit = new AtomicInteger(Integer.MAX_VALUE);

  Run(Plan plan, Destination destination, Workspace workspace, JobListener listener) {
    this.plan = plan;
    this.destination = destination;
    this.workspace = workspace;
    this.listener = listener;
    Scratch scratch = workspace.scratch();
    directOutput = DirectOutput.of(plan, destination, workspace);
transport = plan.placement() == Placement.DIRECT && scratch != null
            ? new ScratchTransport(plan.layout(), scratch, directOutput)
            : new ShuffleTransport(plan.layout());
    outcome = new Outcome(workspace);
    inputBytes = plan.input().dataBytes();
  }

  Plan plan() {
    return plan;
  }

  Destination destination() {
    return destination;
  }

  Workspace workspace() {
    return workspace;
  }

  JobListener listener() {
    return listener;
  }

  Transport transport() {
    return transport;
  }

  Outcome outcome() {
    return outcome;
  }

  long inputBytes() {
    return inputBytes;
  }

  Commit commit() {
    return new Commit(plan, destination, workspace, directOutput, listener); }

PartitionFinisher newFinisher(int partition, Supplier<SpillFile> spills) {
return new PartitionFinisher(plan, partition, workspace, directOutput, spills);
}

  /** A reader's pages are most of its memory, so the next split takes them over. */
  Scatter borrowScatter() {
    Scatter idle = idleScatters.poll();
    return idle != null ? idle : new Scatter(plan.layout().ranges(), plan.layout().pageBytes());
  }

  void returnScatter(Scatter emptied) {
    idleScatters.add(emptied);
  }

  /** Lets go of the readers' memory, for the finishers to use. */
  void endReading() {
    idleScatters.clear();
  }

  void noteBadRowIn(int split) {
    firstFailedSplit.accumulateAndGet(split, Math::min);
  }

  /** Whether an earlier split has failed, so that nothing in this one can matter. */
  boolean isPointless(int split) {
    return firstFailedSplit.get() < split;
  }

  /**
   * Runs work that may spill: into the run's scratch space, or on a cluster into the task's own.
   */
  <T> T withSpillFiles(Function<Supplier<SpillFile>, T> work) {
    Scratch scratch = workspace.scratch();
    if (scratch != null) {
      return work.apply(scratch::newSpillFile);
    }
    try (LazyScratch own = new LazyScratch(plan.options().tempDir())) {
      return work.apply(own::newSpillFile);
    }
  }

  @Override
  public void close() {
    RunRef.withdraw(this);
    workspace.close();
  }
}
