package dev.secsort.internal.beam.files;

import dev.secsort.internal.job.finish.PartitionFinisher;
import dev.secsort.internal.job.plan.LongRowGate;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.job.write.Assembly;
import dev.secsort.internal.job.write.Commit;
import dev.secsort.internal.job.write.Destination;
import dev.secsort.internal.job.write.WorkFiles;
import dev.secsort.internal.scratch.SpillFile;
import dev.secsort.internal.sort.ExternalSorter;
import dev.secsort.internal.sort.Scatter;
import dev.secsort.internal.storage.SectionWriter;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.JobListener;
import dev.secsort.job.SortSummary;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** One run of a file job, as one process sees it: the plan, and what that process's tasks share. */
final class Run implements AutoCloseable {
  private final Plan plan;
  private final Destination destination;
  private final Environment environment;
  private final JobListener listener;
  private final Assembly assembly;
  private final Transport transport;

  private final LongRowGate longRows;
  private final long inputBytes;
  private final Queue<Scatter> idleScatters = new ConcurrentLinkedQueue<>();
  private final Queue<ExternalSorter> idleSorters = new ConcurrentLinkedQueue<>();
  private final AtomicInteger firstFailedSplit = new AtomicInteger(Integer.MAX_VALUE);

  Run(Plan plan, Destination destination, Environment environment, JobListener listener) {
    this.plan = plan;
    this.destination = destination;
    this.environment = environment;
    this.listener = listener;
    assembly = environment.assembly(plan, destination);
    transport = environment.transport(plan.layout());
    longRows = LongRowGate.forTasks(plan);
    inputBytes = plan.input().dataBytes();
  }

  Plan plan() {
    return plan;
  }

  Destination destination() {
    return destination;
  }

  Environment environment() {
    return environment;
  }

  Workspace workspace() {
    return environment.workspace();
  }

  JobListener listener() {
    return listener;
  }

  Transport transport() {
    return transport;
  }

  Outcome outcome() {
    return environment.outcome();
  }

  LongRowGate longRows() {
    return longRows;
  }

  long inputBytes() {
    return inputBytes;
  }

  Commit commit() {
    return new Commit(destination, workspace(), assembly, listener);
  }

  /** Publishes the result that the last step has left ready, if there is one. */
  Optional<SortSummary> publish() {
    Optional<Commit.Ready> ready = outcome().ready();
    if (ready.isPresent()) {
      outcome().beginPublishing(() -> commit().requireStaged(ready.get()));
      commit().publish(ready.get());
    }
    return ready.map(result -> result.verified().summary());
  }

  Assembly assembly() {
    return assembly;
  }

  /** A sorter's buffers have grown to fit a range, so the next partition takes them over. */
  ExternalSorter borrowSorter() {
    ExternalSorter idle = idleSorters.poll();
    return idle != null
        ? idle
        : new ExternalSorter(plan.layout().sorterBytes(), this::newSpillFile);
  }

  void returnSorter(ExternalSorter cleared) {
    idleSorters.add(cleared);
  }

  PartitionFinisher newFinisher(int partition, ExternalSorter sorter) {
    SectionWriter text =
        assembly
            .writerOf(partition)
            .orElseGet(() -> new SectionWriter(workspace().newPath("piece")));
    return new PartitionFinisher(plan, partition, sorter, workspace(), text);
  }

  /** Frees work files early, unless a step may be run again and need them. */
  void discard(List<String> paths) {
    if (!plan.placement().repeatsSteps()) {
      WorkFiles.delete(paths);
    }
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

  SpillFile newSpillFile() {
    return workspace().newSpillFile();
  }

  @Override
  public void close() {
    environment.close();
  }
}
