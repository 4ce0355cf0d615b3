package dev.secsort.internal.job.plan;

import dev.secsort.internal.group.Workbench;
import java.io.Serializable;

/**
 * The sizes of a job, from its input's size and its memory.
 *
 * <p>A reader keeps one page for each range, so memory caps the ranges. Past that cap ranges grow
 * instead, and in the end spill as they are sorted. Pages are sent full, so their number grows with
 * the input, not with its square.
 *
 * @param partitions the shuffle's keys, each a run of neighbouring ranges
 * @param taskBytes the memory of one reader or finisher. Pages take up to half, their trays an
 *     eighth, and a filter a third.
 */
public record Layout(
    long splitBytes,
    int ranges,
    int partitions,
    int pageBytes,
    long taskBytes,
    long sorterBytes,
    long partBytes,
    Workbench.Sizes groupSizes)
    implements Serializable {

  private static final long KB = 1 << 10;
  private static final long MB = 1 << 20;

  /** A range of this size, with its sort entries, is sorted within the processor's caches. */
  private static final long RANGE_BYTES = 3 * MB;

  /** A smaller page costs more in system calls or Beam elements than in bytes. */
  private static final long SMALLEST_PAGE = 8 * KB;

  private static final long USUAL_PAGE = 16 * KB;

  private static final long MOST_PAGE_MEMORY = 128 * MB;

  /** Less than this is not worth a task of its own. */
  private static final long SMALLEST_TASK = MB;

  /** Nor is less than this worth giving a thread a further task, which costs Beam about 10 ms. */
  private static final long SMALLEST_LATER_TASK = 16 * MB;

  /** Enough tasks that no core idles long at the end of a phase. */
  private static final int TASKS_A_THREAD = 5;

  /** On DirectRunner each partition holds a file open, and each split sends it an element. */
  private static final int MOST_DIRECT_PARTITIONS = 128;

  private static final int MOST_DIRECT_SPLITS = 256;

  /** A split holds the index of its pages on the heap until it ends. */
  private static final long LONGEST_SPLIT = 4096 * MB;

  /** An engine's split is this many times its pages' memory, so that few pages go out part full. */
  private static final int SPLIT_TO_PAGES = 4;

  private static final long SMALLEST_ENGINE_SPLIT = 64 * MB;

  /** Dataflow limits the size of a source's list of splits. */
  private static final int MOST_ENGINE_SPLITS = 10_000;

  /** Small enough for SortValues to order in memory. */
  private static final long ENGINE_PARTITION_BYTES = 32 * MB;

  /** Up to three operators each hold this much of a group. */
  private static final long MOST_HELD_BYTES = 16 * MB;

  /** A page of a long group stays in cache between being read and being worked on. */
  private static final long GROUP_PAGE = 256 * KB;

  /** On a cluster each page is a request to shared storage. */
  private static final long REMOTE_GROUP_PAGE = 4 * MB;

  private static final long PART_BYTES = 128 * MB;
  private static final int PROBES_A_RANGE = 3;

  /** A probe reads about this much, and always at least one row. */
  static final int PROBE_BYTES = 512;

  /**
   * Works out the sizes.
   *
   * @param recordBytes what the input will take as records with their sort entries
   * @param threads how many tasks share {@code memory}
   * @param wantsLongSplits cut as few as keep the threads busy, since a limit drops more from long
   *     ones
   */
  public static Layout of(
      long inputBytes,
      long recordBytes,
      long memory,
      int threads,
      Placement placement,
      boolean wantsLongSplits,
      Tuning tuning) {
    long taskBytes = memory / threads;
    long pageMemory = Math.min(taskBytes / 2, MOST_PAGE_MEMORY);
    long rounds = clamp(inputBytes / threads / SMALLEST_LATER_TASK, 1, TASKS_A_THREAD);
    long tasks = clamp(inputBytes / SMALLEST_TASK, 1, rounds * threads);
    long rangeBytes = Math.min(RANGE_BYTES, tuning.rangeBytes());
    long ranges =
        clamp(Math.max(tasks, divideUp(recordBytes, rangeBytes)), 1, pageMemory / SMALLEST_PAGE);
    long pageBytes = Math.min(Math.min(USUAL_PAGE, pageMemory / ranges), tuning.pageBytes());
    long splitBytes;
    long partitions;
    if (placement == Placement.DIRECT) {
      long splits = clamp(inputBytes / (512 * MB), tasks, MOST_DIRECT_SPLITS);
      if (wantsLongSplits) {
        splits = clamp(threads * divideUp(inputBytes, threads * LONGEST_SPLIT), 1, splits);
      }
      splitBytes = divideUp(inputBytes, splits);
      partitions = clamp(ranges / 32, 2 * tasks, MOST_DIRECT_PARTITIONS);
    } else {
      splitBytes = Math.max(SMALLEST_ENGINE_SPLIT, SPLIT_TO_PAGES * ranges * pageBytes);
      splitBytes = Math.min(splitBytes, divideUp(inputBytes, Math.min(tasks, 2L * threads)));
      splitBytes = Math.max(splitBytes, divideUp(inputBytes, MOST_ENGINE_SPLITS));
      partitions = Math.max(2 * tasks, divideUp(recordBytes, ENGINE_PARTITION_BYTES));
    }
    return new Layout(
        clamp(splitBytes, 1, tuning.splitBytes()),
        (int) ranges,
        (int) Math.min(partitions, ranges),
        (int) pageBytes,
        taskBytes,
        Math.min(taskBytes / 2, tuning.sorterBytes()),
        Math.min(PART_BYTES, tuning.partBytes()),
        groupSizes(taskBytes, placement, tuning));
  }

  private static Workbench.Sizes groupSizes(long taskBytes, Placement placement, Tuning tuning) {
    long page = placement == Placement.CLUSTER ? REMOTE_GROUP_PAGE : GROUP_PAGE;
    return new Workbench.Sizes(
        (int) clamp(taskBytes / 16, 1, Math.min(MOST_HELD_BYTES, tuning.sorterBytes())),
        (int) clamp(taskBytes / 64, 1, Math.min(page, tuning.pageBytes())));
  }

  /** A table that is large beside its split has too few rows for each entry to pay its way. */
  public long filterBytes() {
    return Math.min(taskBytes / 3, splitBytes / 5);
  }

  /** How many places the boundaries are sampled from. Sorted input needs a few for each range. */
  public int probes() {
    return PROBES_A_RANGE * ranges;
  }

  public int partitionOf(int range) {
    return (int) ((long) range * partitions / ranges);
  }

  public int firstRangeOf(int partition) {
    return (int) divideUp((long) partition * ranges, partitions);
  }

  static long divideUp(long amount, long each) {
    return amount / each + (amount % each == 0 ? 0 : 1);
  }

  /** The upper limit wins over the lower, but the result is at least 1. */
  private static long clamp(long value, long least, long most) {
    return Math.max(1, Math.min(Math.max(value, least), most));
  }
}
