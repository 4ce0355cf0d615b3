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
  TEXT(KeyType.TEXT, FormatMask.NONE, "text"),
  NATURAL(KeyType.NATURAL, FormatMask.NONE, "natural"),
  NOCASE(KeyType.NOCASE, FormatMask.NONE, "nocase");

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
    return bit == FormatMask.NONE || (mask & (bit | FormatMask.NULL)) != 0;
  }

  /** Whether a value with this mask and length is null when it is read this way. */
  public boolean isNull(int mask, int length) {
    return length == 0 || (bit != FormatMask.NONE && mask == FormatMask.NULL);
  }

  @Override
  public String toString() {
    return description;
  }
}
