package dev.secsort.internal.order;

/** The bits of a mask: which {@link ValueFormat}s a value is valid under. */
public final class FormatMask {
  /** Neither a number, a time nor a null. */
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

  /** The formats disagree on what the value means, as for {@code 03/04/2024}. */
  static final int OPEN = 1 << 9;

  /** Every mask is below this. */
  static final int LIMIT = 1 << 10;

  static final int ANY_NUMBER = POINT | COMMA;
  static final int ANY_DATE = YEAR_FIRST | DAY_FIRST | MONTH_FIRST;

  private FormatMask() {}

  /** Whether the value is a number or a time. */
  public static boolean isTyped(int mask) {
    return mask > NULL;
  }
}
