package dev.secsort.key;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Counts a column's values by their {@link Fit}, and keeps the first value of each fit. */
public final class Tally implements Serializable {
  private static final long serialVersionUID = 1;

  /** A value, quoted for a message, with the index of its file and its line there. */
  public record Example(String value, int file, long line) implements Serializable {}

  private final long[] counts = new long[Fit.LIMIT];
  private final LinkedHashMap<Integer, Example> examples = new LinkedHashMap<>();

  /** Counts a value, and says whether it is the first with this fit. */
  public boolean add(int fit) {
    return counts[fit]++ == 0;
  }

  public void keepExample(int fit, Example example) {
    examples.putIfAbsent(fit, example);
  }

  /** Adds the tally of a later stretch of input, whose places {@code relocate} makes absolute. */
  public void addAll(Tally later, UnaryOperator<Example> relocate) {
    for (int fit = 0; fit < counts.length; fit++) {
      counts[fit] += later.counts[fit];
    }
    later.examples.forEach((fit, example) -> keepExample(fit, relocate.apply(example)));
  }

  /** How many values are not null. */
  public long values() {
    long total = -counts[Fit.NULL];
    for (long count : counts) {
      total += count;
    }
    return total;
  }

  /** How many values have any of these bits in their fit. */
  long count(int anyOf) {
    return count(anyOf, Fit.NONE);
  }

  /** How many values have any of the first bits and all of the second. */
  long count(int anyOf, int allOf) {
    long total = 0;
    for (int fit = 0; fit < counts.length; fit++) {
      if ((fit & anyOf) != 0 && (fit & allOf) == allOf) {
        total += counts[fit];
      }
    }
    return total;
  }

  /** How many values are numbers or times. */
  public long typed() {
    return values() - counts[Fit.NONE];
  }

  @Nullable Example first(IntPredicate wanted) {
    for (Map.Entry<Integer, Example> entry : examples.entrySet()) {
      if (wanted.test(entry.getKey())) {
        return entry.getValue();
      }
    }
    return null;
  }
}
