package dev.secsort.internal.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.message.Messages;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Counts a column's values by their {@link FormatMask}, and keeps the first value of each mask. */
public final class Tally implements Serializable {
  private static final long serialVersionUID = 1;

  /** Far more than can occur, since most bits of a mask exclude each other. */
  private static final int MOST_MASKS = Byte.MAX_VALUE;

  /** More than a message shows. */
  private static final int LONGEST_EXAMPLE = 400;

  /** The start of a value, with its mask, the index of its file and its line there. */
  public record Example(String text, int mask, int file, long line) implements Serializable {
    public static Example of(Slices values, int row, int mask, int file, long line) {
      int length = Math.min(values.length(row), LONGEST_EXAMPLE);
      return new Example(
          new String(values.bytes(), values.from(row), length, UTF_8), mask, file, line);
    }

    public String quoted() {
      return Messages.quote(text);
    }

    public boolean isSize() {
      return (mask & FormatMask.SIZE) != 0;
    }
  }

  /** In the order in which their masks were met. */
  private final List<Example> examples = new ArrayList<>();

  /** By mask, its place in {@link #examples} counted from 1; or 0 if it has not been met. */
  private final byte[] places = new byte[FormatMask.LIMIT];

  /** By place. */
  private final long[] counts = new long[MOST_MASKS + 1];

  private final FewValues texts = new FewValues(2);
  private final FewValues typedValues = new FewValues(1);

  /** Counts one row's value, which is on this line of the file with this index. */
  public void add(int mask, Slices values, int row, int file, long line) {
    if (places[mask] == 0) {
      meet(Example.of(values, row, mask, file, line));
    }
    counts[places[mask]]++;
  }

  private void meet(Example first) {
    examples.add(first);
    places[first.mask] = (byte) examples.size();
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
      if (places[masks[row]] == 0 || !format.accepts(masks[row])) {
        return false;
      }
    }
    for (int row = 0; row < toCheck; row++) {
      counts[places[masks[row]]] += difference == 0 ? count : 1;
    }
    return true;
  }

  /** Notes the values of some rows for {@link #markers}. In most columns it is soon done. */
  public void addDistinct(int[] masks, Slices values, int from, int to) {
    int row = from;
    while (!texts.hasMore() && (row = texts.skipKnown(values, row, to)) < to) {
      if (masks[row] != FormatMask.NULL) {
        FewValues ofItsKind = masks[row] == FormatMask.NONE ? texts : typedValues;
        ofItsKind.add(values.bytes(), values.from(row), values.to(row));
      }
      row++;
    }
  }

  /**
   * The one or two texts that stand among several numbers or times, and so may mean null; or none.
   */
  public List<String> markers() {
    return !texts.hasMore() && typedValues.hasMore() ? texts.texts() : List.of();
  }

  /** Adds the tally of a later stretch of input, whose lines are counted from {@code lineBase}. */
  public void addAll(Tally later, long lineBase) {
    for (Example each : later.examples) {
      if (places[each.mask] == 0) {
        meet(new Example(each.text, each.mask, each.file, lineBase + each.line));
      }
      counts[places[each.mask]] += later.counts[later.places[each.mask]];
    }
    texts.addAll(later.texts);
    typedValues.addAll(later.typedValues);
  }

  /** Several tallies together. The places of its examples are of no use. */
  public static Tally sum(List<Tally> tallies) {
    Tally sum = new Tally();
    tallies.forEach(each -> sum.addAll(each, 0));
    return sum;
  }

  /** The first value that is only text. */
  public @Nullable Example firstText() {
    return first(mask -> mask == FormatMask.NONE);
  }

  /** Whether every value can be read this way. */
  public boolean fits(ValueFormat format) {
    return first(mask -> !format.accepts(mask)) == null;
  }

  /** How many values are not null. */
  public long values() {
    return countIf(mask -> mask != FormatMask.NULL);
  }

  /** How many values have any of these bits in their mask. */
  long count(int anyOf) {
    return count(anyOf, FormatMask.NONE);
  }

  /** How many values have any of the first bits and all of the second. */
  long count(int anyOf, int allOf) {
    return countIf(mask -> (mask & anyOf) != 0 && (mask & allOf) == allOf);
  }

  private long countIf(IntPredicate wanted) {
    long total = 0;
    for (Example each : examples) {
      total += wanted.test(each.mask) ? counts[places[each.mask]] : 0;
    }
    return total;
  }

  @Nullable Example first(IntPredicate wanted) {
    for (Example each : examples) {
      if (wanted.test(each.mask)) {
        return each;
      }
    }
    return null;
  }
}
