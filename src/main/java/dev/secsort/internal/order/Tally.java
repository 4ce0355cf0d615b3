package dev.secsort.internal.order;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.message.Messages;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Counts a column's values by their {@link FormatMask}, and keeps the first value of each mask. */
public final class Tally implements Serializable {
  private static final long serialVersionUID = 1;

  /** A value, quoted for a message, with the index of its file and its line there. */
  public record Example(String value, int file, long line) implements Serializable {}

  private final long[] counts = new long[FormatMask.LIMIT];
  private final LinkedHashMap<Integer, Example> examples = new LinkedHashMap<>();

  /** Counts one row's value, which is on this line of the file with this index. */
  public void add(int mask, Slices values, int row, int file, long line) {
    if (counts[mask]++ == 0) {
      String value = Messages.quote(values.bytes(), values.from(row), values.to(row));
      examples.put(mask, new Example(value, file, line));
    }
  }

  /**
   * Counts the values of a batch, unless one is the first of its mask or cannot be read this way.
   */
  public boolean addIfUsual(int[] masks, int count, ValueFormat format) {
    int difference = 0;
    for (int row = 0; row < count; row++) {
      difference |= masks[row] ^ masks[0];
    }
    int toCheck = difference == 0 ? 1 : count;
    for (int row = 0; row < toCheck; row++) {
      if (counts[masks[row]] == 0 || !format.accepts(masks[row])) {
        return false;
      }
    }
    for (int row = 0; row < toCheck; row++) {
      counts[masks[row]] += difference == 0 ? count : 1;
    }
    return true;
  }

  /** Adds the tally of a later stretch of input, whose places {@code relocate} makes absolute. */
  public void addAll(Tally later, UnaryOperator<Example> relocate) {
    for (int mask = 0; mask < counts.length; mask++) {
      counts[mask] += later.counts[mask];
    }
    later.examples.forEach((mask, example) -> examples.putIfAbsent(mask, relocate.apply(example)));
  }

  /** The counts of several tallies together. Its examples are of no use. */
  public static Tally sum(List<Tally> tallies) {
    Tally sum = new Tally();
    tallies.forEach(each -> sum.addAll(each, example -> example));
    return sum;
  }

  /** The first value that is no number, time or null. */
  public @Nullable Example firstText() {
    return examples.get(FormatMask.NONE);
  }

  /** How many values are not null. */
  public long values() {
    long total = -counts[FormatMask.NULL];
    for (long count : counts) {
      total += count;
    }
    return total;
  }

  /** How many values have any of these bits in their mask. */
  long count(int anyOf) {
    return count(anyOf, FormatMask.NONE);
  }

  /** How many values have any of the first bits and all of the second. */
  long count(int anyOf, int allOf) {
    long total = 0;
    for (int mask = 0; mask < counts.length; mask++) {
      if ((mask & anyOf) != 0 && (mask & allOf) == allOf) {
        total += counts[mask];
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
