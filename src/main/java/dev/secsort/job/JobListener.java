package dev.secsort.job;

/** Hears how a job is going. It may be called from several threads at once. */
public interface JobListener {
  /** The stages that report progress, in order. */
  enum Phase {
    READING,
    SORTING,
    WRITING
  }

  /** A choice that the job made for the user, such as a key's type. */
  void note(String message);

  /** Another {@code share} of a phase, out of 1, is done. Work on a cluster is not reported. */
  default void advance(Phase phase, double share) {}

  /**
   * The result has passed its checks, and has yet to replace any file. If this throws, the run
   * fails and replaces none. A pipeline of your own does not report this.
   */
  default void beforePublishing(SortSummary summary) {}
}
