package dev.secsort.internal.job.plan;

/** Where a job's steps run, which decides what they can share. */
public enum Placement {
  /** DirectRunner. It keeps every element on the heap, so blocks travel through scratch files. */
  DIRECT,

  /** Another engine, inside this process: its shuffle carries the blocks. */
  LOCAL_ENGINE,

  /** Other machines, which share only the file systems of the input and the output. */
  CLUSTER;

  /** Whether a step may run again after it has finished, and need its input again. */
  public boolean repeatsSteps() {
    return this != DIRECT;
  }
}
