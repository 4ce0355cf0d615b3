package dev.secsort.internal.job.plan;

import java.io.Serializable;

/**
 * Upper limits on sizes that the planner otherwise works out. Results never depend on them, which
 * tests show by making them tiny.
 *
 * @param sorterBytes how much of a range is sorted in memory before it spills
 * @param partBytes how large a part of a result folder grows before another starts
 */
public record Tuning(
    long splitBytes, long rangeBytes, long pageBytes, long sorterBytes, long partBytes)
    implements Serializable {

  public static final Tuning AUTOMATIC =
      new Tuning(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);
}
