package dev.secsort.internal.order;

/**
 * A type together with its spelling: one way to read every value of a column.
 *
 * <p>Parsers answer with a {@link FormatMask}: the set of formats under which a value is valid, as
 * bits. Where several formats serve a column equally, the one declared first is taken.
 */
public enum ValueFormat {
  PATTERN(KeyType.TIME, FormatMask.PATTERN, "time (by --time-format)"),
  POINT(KeyType.NUMBER, FormatMask.POINT, "number"),
  COMMA(KeyType.NUMBER, FormatMask.COMMA, "number (decimal comma)"),
  YEAR_FIRST(KeyType.TIME, FormatMask.YEAR_FIRST, "time"),
  DAY_FIRST(KeyType.TIME, FormatMask.DAY_FIRST, "time (day first)"),
  MONTH_FIRST(KeyType.TIME, FormatMask.MONTH_FIRST, "time (month first)"),
  CLOCK(KeyType.TIME, FormatMask.CLOCK, "time (hours and minutes)"),
  STOPWATCH(KeyType.TIME, FormatMask.STOPWATCH, "time (minutes and seconds)"),
  MONTH_NAME(KeyType.TIME, FormatMask.MONTH_NAME, "time (month names)"),
  SIZE(KeyType.SIZE, FormatMask.SIZE | FormatMask.ANY_NUMBER, "size"),
  /** As {@link #NATURAL}, but chosen for the user, so words such as {@code N/A} are null. */
  DOTTED(KeyType.NATURAL, FormatMask.DOTTED, "natural"),
  TEXT(KeyType.TEXT, FormatMask.NONE, "text"),
  NATURAL(KeyType.NATURAL, FormatMask.NONE, "natural"),
  NOCASE(KeyType.NOCASE, FormatMask.NONE, "nocase"),
  COLLATE(KeyType.COLLATE, FormatMask.NONE, "collate");

  private final KeyType type;
  private final int bit;
  private final String description;

  ValueFormat(KeyType type, int bit, String description) {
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

  /** Whether a value with this mask can be read this way. Any value can be read as text. */
  public boolean accepts(int mask) {
    return bit == FormatMask.NONE || this == DOTTED || (mask & (bit | FormatMask.NULL)) != 0;
  }

  /** Whether words such as {@code NA} are null when they are read this way. */
  boolean hasNullWords() {
    return bit != FormatMask.NONE;
  }

  @Override
  public String toString() {
    return description;
  }
}
