package dev.secsort.internal.order;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a column's values say about how to read it. The same rule judges the sample before a run and
 * the totals after it.
 *
 * @param reading the reading that most values fit
 * @param open another reading fits as many values, and gives some of them another meaning
 */
public record Verdict(Reading reading, boolean open) {

  public static Verdict of(Tally tally, @Nullable KeyType stated, Spellings spellings) {
    if (stated == null) {
      return inferred(tally, spellings);
    }
    return switch (stated) {
      case TEXT -> new Verdict(Reading.TEXT, false);
      case NATURAL -> new Verdict(Reading.NATURAL, false);
      case NOCASE -> new Verdict(Reading.NOCASE, false);
      case NUMBER -> numbers(tally, spellings);
      case TIME -> times(tally, spellings);
    };
  }

  private static Verdict inferred(Tally tally, Spellings spellings) {
    long values = tally.values();
    long numbers = tally.count(Fit.ANY_NUMBER);
    long times = tally.count(Fit.PATTERN | Fit.ANY_DATE | Fit.CLOCK | Fit.STOPWATCH);
    // 25032024 is a number, but a user who gave the pattern ddMMyyyy meant a date.
    if (values > 0 && tally.count(Fit.PATTERN) == values) {
      return new Verdict(Reading.PATTERN, false);
    }
    if (values > 0 && Math.max(numbers, times) * 2 <= values) {
      return new Verdict(Reading.TEXT, false);
    }
    return numbers >= times ? numbers(tally, spellings) : times(tally, spellings);
  }

  private static Verdict numbers(Tally tally, Spellings spellings) {
    return Objects.equals(spellings.decimalMark(), ',')
        ? new Verdict(Reading.COMMA, false)
        : best(tally, Reading.POINT, Reading.COMMA);
  }

  /** A pattern holds for every time column, except one that plainly does not use it. */
  private static Verdict times(Tally tally, Spellings spellings) {
    boolean plain = tally.count(Fit.YEAR_FIRST) * 2 > tally.values();
    if (spellings.timeFormat() != null && (tally.count(Fit.PATTERN) > 0 || !plain)) {
      return new Verdict(Reading.PATTERN, false);
    }
    return best(
        tally,
        Reading.YEAR_FIRST,
        Reading.DAY_FIRST,
        Reading.MONTH_FIRST,
        Reading.CLOCK,
        Reading.STOPWATCH);
  }

  private static Verdict best(Tally tally, Reading... candidates) {
    Reading best = candidates[0];
    for (Reading candidate : candidates) {
      if (tally.count(candidate.bit()) > tally.count(best.bit())) {
        best = candidate;
      }
    }
    boolean open = false;
    for (Reading rival : candidates) {
      open |=
          rival != best
              && tally.count(rival.bit()) == tally.count(best.bit())
              && tally.count(Fit.OPEN, rival.bit() | best.bit()) > 0;
    }
    return new Verdict(best, open);
  }

  /** A value that can be read in two ways, if the verdict is open and the tally kept one. */
  public Tally.@Nullable Example openValue(Tally tally) {
    return open ? tally.first(fit -> (fit & Fit.OPEN) != 0) : null;
  }

  /** A value that shows why this verdict differs from the reading that a sample chose. */
  public Tally.@Nullable Example valueAgainst(Reading chosen, Tally tally) {
    return tally.first(fit -> fit != Fit.NULL && reading.accepts(fit) != chosen.accepts(fit));
  }
}
