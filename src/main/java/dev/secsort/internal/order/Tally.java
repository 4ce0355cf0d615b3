package dev.secsort.internal.order;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.message.Messages;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Counts a column's values by their {@link FormatMask}, and keeps the first value of each fit. */
public final class Tally implements Serializable {
  private static final long serialVersionUID = 1;

  /** A value, quoted for a message, with the index of its file and its line there. */
  public record Example(String value, int file, long line) implements Serializable {}

  private final long[] counts = new long[FormatMask.LIMIT];
  private final LinkedHashMap<Integer, Example> examples = new LinkedHashMap<>();

  /** Counts one row's value, which is on this line of the file with this index. */
  public void add(int fit, Slices values, int row, int file, long line) {
    if (counts[fit]++ == 0) {
      String value = Messages.quote(values.bytes(), values.from(row), values.to(row));
      examples.put(fit, new Example(value, file, line));
    }
  }

  /**
   * Counts the values of a batch, unless one is the first of its fit or cannot be read this way.
   */
  public boolean addIfUsual(int[] fits, int count, ValueFormat reading) {
    int difference = 0;
    for (int row = 0; row < count; row++) {
      difference |= fits[row] ^ fits[0];
    }
    int toCheck = difference == 0 ? 1 : count;
    for (int row = 0; row < toCheck; row++) {
      if (counts[fits[row]] == 0 || !reading.accepts(fits[row])) {
        return false;
      }
    }
    for (int row = 0; row < toCheck; row++) {
      counts[fits[row]] += difference == 0 ? count : 1;
    }
    return true;
  }

  /** Adds the tally of a later stretch of input, whose places {@code relocate} makes absolute. */
  public void addAll(Tally later, UnaryOperator<Example> relocate) {
    for (int fit = 0; fit < counts.length; fit++) {
      counts[fit] += later.counts[fit];
    }
    later.examples.forEach((fit, example) -> examples.putIfAbsent(fit, relocate.apply(example)));
  }

  /** How many values are not null. */
  public long values() {
    long total = -counts[FormatMask.NULL];
    for (long count : counts) {
      total += count;
    }
    return total;
  }

  /** How many values have any of these bits in their fit. */
  long count(int anyOf) {
    return count(anyOf, FormatMask.NONE);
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
    return values() - counts[FormatMask.NONE];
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
