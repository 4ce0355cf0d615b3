package dev.secsort.internal.order;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a column's values say about how to read it. The same rule judges the sample before a run and
 * the totals after it.
 *
 * @param format the format that most values fit
 * @param open another format fits as many values, and gives some of them another meaning
 */
public record TypeInference(ValueFormat format, boolean open) {

  public static TypeInference of(Tally tally, @Nullable KeyType stated, Spellings spellings) {
    if (stated == null) {
      return inferred(tally, spellings);
    }
    return switch (stated) {
      case TEXT -> new TypeInference(ValueFormat.TEXT, false);
      case NATURAL -> new TypeInference(ValueFormat.NATURAL, false);
      case NOCASE -> new TypeInference(ValueFormat.NOCASE, false);
      case NUMBER -> numbers(tally, spellings);
      case TIME -> times(tally, spellings);
    };
  }

  /** For a key of both sides of a join, which has one type but may be spelled in two ways. */
  public static TypeInference of(
      Tally own, Tally bothSides, @Nullable KeyType stated, Spellings spellings) {
    return of(own, of(bothSides, stated, spellings).format.type(), spellings);
  }

  private static TypeInference inferred(Tally tally, Spellings spellings) {
    long values = tally.values();
    long numbers = tally.count(FormatMask.ANY_NUMBER);
    long times =
        tally.count(
            FormatMask.PATTERN | FormatMask.ANY_DATE | FormatMask.CLOCK | FormatMask.STOPWATCH);
    // 25032024 is a number, but a user who gave the pattern ddMMyyyy meant a date.
    if (values > 0 && tally.count(FormatMask.PATTERN) == values) {
      return new TypeInference(ValueFormat.PATTERN, false);
    }
    if (values > 0 && Math.max(numbers, times) * 2 <= values) {
      return new TypeInference(ValueFormat.TEXT, false);
    }
    return numbers >= times ? numbers(tally, spellings) : times(tally, spellings);
  }

  private static TypeInference numbers(Tally tally, Spellings spellings) {
    return Objects.equals(spellings.decimalMark(), ',')
        ? new TypeInference(ValueFormat.COMMA, false)
        : best(tally, ValueFormat.POINT, ValueFormat.COMMA);
  }

  /** A pattern holds for every time column, except one that plainly does not use it. */
  private static TypeInference times(Tally tally, Spellings spellings) {
    boolean plain = tally.count(FormatMask.YEAR_FIRST) * 2 > tally.values();
    if (spellings.timeFormat() != null && (tally.count(FormatMask.PATTERN) > 0 || !plain)) {
      return new TypeInference(ValueFormat.PATTERN, false);
    }
    return best(
        tally,
        ValueFormat.YEAR_FIRST,
        ValueFormat.DAY_FIRST,
        ValueFormat.MONTH_FIRST,
        ValueFormat.CLOCK,
        ValueFormat.STOPWATCH);
  }

  private static TypeInference best(Tally tally, ValueFormat... candidates) {
    ValueFormat best = candidates[0];
    for (ValueFormat candidate : candidates) {
      if (tally.count(candidate.bit()) > tally.count(best.bit())) {
        best = candidate;
      }
    }
    boolean open = false;
    for (ValueFormat rival : candidates) {
      open |=
          rival != best
              && tally.count(rival.bit()) == tally.count(best.bit())
              && tally.count(FormatMask.OPEN, rival.bit() | best.bit()) > 0;
    }
    return new TypeInference(best, open);
  }

  /** A value that can be read in two ways, if the inference is open and the tally kept one. */
  public Tally.@Nullable Example openValue(Tally tally) {
    return open ? tally.first(mask -> (mask & FormatMask.OPEN) != 0) : null;
  }

  /** A value that shows why this inference differs from the format that a sample chose. */
  public Tally.@Nullable Example valueAgainst(ValueFormat chosen, Tally tally) {
    return tally.first(
        mask -> mask != FormatMask.NULL && format.accepts(mask) != chosen.accepts(mask));
  }
}
