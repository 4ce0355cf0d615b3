package dev.secsort.internal.order;

/** The bits of a mask: which {@link ValueFormat}s a value is valid under. */
public final class FormatMask {
  /** Text, and nothing else. */
  public static final int NONE = 0;

  /** Empty, or a word for null such as {@code NA}. */
  public static final int NULL = 1;

  static final int PATTERN = 1 << 1;
  static final int POINT = 1 << 2;
  static final int COMMA = 1 << 3;
  static final int YEAR_FIRST = 1 << 4;
  static final int DAY_FIRST = 1 << 5;
  static final int MONTH_FIRST = 1 << 6;
  static final int CLOCK = 1 << 7;
  static final int STOPWATCH = 1 << 8;

  static final int MONTH_NAME = 1 << 9;

  /** A number with a unit, such as {@code 2.5M}. */
  static final int SIZE = 1 << 10;

  /** An address or a version, such as {@code 0.10.0}. */
  static final int DOTTED = 1 << 11;

  /** The formats disagree on what the value means, as for {@code 03/04/2024}. */
  static final int OPEN = 1 << 12;

  /** Every mask is below this. */
  static final int LIMIT = 1 << 13;

  static final int ANY_NUMBER = POINT | COMMA;
  static final int ANY_DATE = YEAR_FIRST | DAY_FIRST | MONTH_FIRST;
  static final int ANY_TIME = PATTERN | ANY_DATE | CLOCK | STOPWATCH | MONTH_NAME;

  private FormatMask() {}

  /** Whether the value is a number, a time, a size or a dotted number. */
  public static boolean isTyped(int mask) {
    return mask > NULL;
  }
}
