package dev.secsort.internal.order;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a column's values say about how to read it. The same rule judges the sample before a run and
 * the totals after it.
 *
 * @param format the format that most values fit
 * @param rivals other formats that fit as many values, and give some of them another meaning
 */
public record TypeInference(ValueFormat format, List<ValueFormat> rivals) {

  private TypeInference(ValueFormat format) {
    this(format, List.of());
  }

  /**
   * Judges one side's values. A key of a join has one type for both sides, but each may spell it in
   * its own way; for any other column the two tallies are the same.
   */
  public static TypeInference of(
      Tally own,
      Tally bothSides,
      @Nullable KeyType stated,
      boolean isGroupKey,
      Spellings spellings) {
    KeyType type = stated != null ? stated : typeOf(bothSides);
    return switch (type) {
      case NUMBER -> numbers(own, spellings);
      case TIME -> times(own, spellings);
      // An address or a model such as 4K names its group, and is no quantity.
      case SIZE ->
          new TypeInference(stated == null && isGroupKey ? ValueFormat.TEXT : ValueFormat.SIZE);
      case NATURAL ->
          new TypeInference(
              stated != null
                  ? ValueFormat.NATURAL
                  : isGroupKey ? ValueFormat.TEXT : ValueFormat.DOTTED);
      case TEXT -> new TypeInference(ValueFormat.TEXT);
      case NOCASE -> new TypeInference(ValueFormat.NOCASE);
      case COLLATE -> new TypeInference(ValueFormat.COLLATE);
    };
  }

  /** The type of over half of the values, or else text. */
  private static KeyType typeOf(Tally tally) {
    long values = tally.values();
    long numbers = tally.count(FormatMask.ANY_NUMBER);
    long times = tally.count(FormatMask.ANY_TIME);
    long sizes = tally.count(FormatMask.SIZE);
    long dotted = tally.count(FormatMask.DOTTED);
    if (values == 0) {
      return KeyType.NUMBER;
    } else if (tally.count(FormatMask.PATTERN) == values) {
      // 25032024 is a number, but a user who gave the pattern ddMMyyyy meant a date.
      return KeyType.TIME;
    } else if (numbers < values || dotted == values) {
      // 192.168.100.101 is a number only among others that are plainly numbers.
      numbers -= tally.count(FormatMask.ANY_NUMBER, FormatMask.DOTTED);
    }
    if (sizes > 0 && (sizes + numbers) * 2 > values) {
      return KeyType.SIZE;
    } else if (Math.max(numbers, times) * 2 > values) {
      return numbers >= times ? KeyType.NUMBER : KeyType.TIME;
    }
    return dotted > 0 && (dotted + numbers) * 2 > values ? KeyType.NATURAL : KeyType.TEXT;
  }

  private static TypeInference numbers(Tally tally, Spellings spellings) {
    return Objects.equals(spellings.decimalMark(), ',')
        ? new TypeInference(ValueFormat.COMMA)
        : best(tally, ValueFormat.POINT, ValueFormat.COMMA);
  }

  /** A pattern holds for every time column, except one that plainly does not use it. */
  private static TypeInference times(Tally tally, Spellings spellings) {
    boolean plain =
        tally.count(FormatMask.YEAR_FIRST | FormatMask.CLOCK | FormatMask.MONTH_NAME) * 2
            > tally.values();
    if (spellings.timeFormat() != null && (tally.count(FormatMask.PATTERN) > 0 || !plain)) {
      return new TypeInference(ValueFormat.PATTERN);
    }
    return best(
        tally,
        ValueFormat.YEAR_FIRST,
        ValueFormat.DAY_FIRST,
        ValueFormat.MONTH_FIRST,
        ValueFormat.CLOCK,
        ValueFormat.STOPWATCH,
        ValueFormat.MONTH_NAME);
  }

  private static TypeInference best(Tally tally, ValueFormat... candidates) {
    ValueFormat best = candidates[0];
    for (ValueFormat candidate : candidates) {
      if (tally.count(candidate.bit()) > tally.count(best.bit())) {
        best = candidate;
      }
    }
    List<ValueFormat> rivals = new ArrayList<>();
    for (ValueFormat rival : candidates) {
      if (rival != best
          && tally.count(rival.bit()) == tally.count(best.bit())
          && tally.count(FormatMask.OPEN, rival.bit() | best.bit()) > 0) {
        rivals.add(rival);
      }
    }
    return new TypeInference(best, rivals);
  }

  /** Whether the values leave their spelling open. */
  public boolean isOpen() {
    return !rivals.isEmpty();
  }

  /** A value that can be read in two ways, if the inference is open and the tally kept one. */
  public Tally.@Nullable Example openValue(Tally tally) {
    return isOpen()
        ? tally.first(mask -> (mask & FormatMask.OPEN) != 0 && format.accepts(mask))
        : null;
  }

  /** A value that shows why this inference differs from the format that a sample chose. */
  public Tally.@Nullable Example valueAgainst(ValueFormat chosen, Tally tally) {
    Tally.Example misfit =
        tally.first(
            mask -> mask != FormatMask.NULL && format.accepts(mask) != chosen.accepts(mask));
    if (misfit != null || format.type() == chosen.type()) {
      return misfit;
    }
    // Text and natural both take any value, but order them differently.
    return format == ValueFormat.DOTTED
        ? tally.firstText()
        : chosen == ValueFormat.DOTTED ? tally.first(FormatMask::isTyped) : null;
  }
}
