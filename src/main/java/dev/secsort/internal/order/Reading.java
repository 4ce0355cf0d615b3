package dev.secsort.internal.order;

/**
 * A type together with its spelling: one way to read every value of a column.
 *
 * <p>Parsers answer with a <em>fit</em>: the set of readings under which a value is valid, as bits.
 * Where several readings serve a column equally, the one declared first is taken.
 */
public enum Reading {
  PATTERN(KeyType.TIME, Fit.PATTERN, "time (by --time-format)"),
  POINT(KeyType.NUMBER, Fit.POINT, "number"),
  COMMA(KeyType.NUMBER, Fit.COMMA, "number (decimal comma)"),
  YEAR_FIRST(KeyType.TIME, Fit.YEAR_FIRST, "time"),
  DAY_FIRST(KeyType.TIME, Fit.DAY_FIRST, "time (day first)"),
  MONTH_FIRST(KeyType.TIME, Fit.MONTH_FIRST, "time (month first)"),
  CLOCK(KeyType.TIME, Fit.CLOCK, "time (hours and minutes)"),
  STOPWATCH(KeyType.TIME, Fit.STOPWATCH, "time (minutes and seconds)"),
  TEXT(KeyType.TEXT, Fit.NONE, "text"),
  NATURAL(KeyType.NATURAL, Fit.NONE, "natural"),
  NOCASE(KeyType.NOCASE, Fit.NONE, "nocase");

  private final KeyType type;
  private final int bit;
  private final String description;

  Reading(KeyType type, int bit, String description) {
    this.type = type;
    this.bit = bit;
    this.description = description;
  }

  public KeyType type() {
    return type;
  }

  int bit() {
    return bit;
  }

  /** Whether a value with this fit can be read this way. Any value can be read as text. */
  public boolean accepts(int fit) {
    return bit == Fit.NONE || (fit & (bit | Fit.NULL)) != 0;
  }

  @Override
  public String toString() {
    return description;
  }
}
