package dev.secsort.internal.order;

/** Parses what follows a date, or stands alone: a time of day, AM or PM, and an offset. */
final class ClockParser {
  private static final int SECONDS_A_DAY = 86_400;

  private final Cursor cursor;
  private int seconds;
  private int nanos;

  ClockParser(Cursor cursor) {
    this.cursor = cursor;
  }

  /** Seconds from midnight UTC, which an offset can make negative or more than a day. */
  int seconds() {
    return seconds;
  }

  int nanos() {
    return nanos;
  }

  /** Parses the rest of a value whose date has been taken. A bare date means midnight. */
  boolean parseAfterDate() {
    seconds = 0;
    nanos = 0;
    if (cursor.take('T') || cursor.take('t')) {
      return parseTime(true, false);
    }
    if (cursor.take(':')) {
      return parseTime(false, false);
    }
    int start = cursor.position();
    if (cursor.finish()) {
      return true;
    }
    cursor.take(',');
    cursor.skipSpaces();
    if (cursor.atDigit() && cursor.position() > start) {
      return parseTime(false, false);
    }
    return cursor.take('Z') && cursor.finish();
  }

  /**
   * Parses {@code 9:05} and the like, and returns its mask. Hours may pass 24, so that durations
   * sort too. Two parts are hours and minutes, or on a {@code stopwatch} minutes and seconds.
   */
  int parseAlone(boolean stopwatch) {
    int start = cursor.position();
    int mask = parseLap() ? FormatMask.STOPWATCH : FormatMask.NONE;
    int lapSeconds = seconds;
    int lapNanos = nanos;
    cursor.moveTo(start);
    boolean isTime = parseTime(false, true);
    if (mask == FormatMask.NONE) {
      return isTime ? FormatMask.CLOCK | FormatMask.STOPWATCH : FormatMask.NONE;
    } else if (stopwatch) {
      seconds = lapSeconds;
      nanos = lapNanos;
    }
    return isTime ? mask | FormatMask.CLOCK : mask;
  }

  /** {@code 1:05} or {@code 1:05.3}. */
  private boolean parseLap() {
    int minutes =
        cursor.digitsAhead() > 3 || !cursor.atDigit()
            ? -1
            : cursor.takeDigits(cursor.digitsAhead());
    int second = minutes >= 0 && cursor.take(':') ? takeTwoDigits() : -1;
    seconds = 60 * minutes + second;
    return second >= 0 && second < 60 && takeFraction() && cursor.finish();
  }

  /** Takes AM or PM, with or without points, and returns 0 or 12; or else -1. */
  int takeHalfOfDay() {
    int start = cursor.position();
    boolean morning =
        cursor.takeWord("am") || (cursor.takeWord("a") && cursor.take('.') && cursor.takeWord("m"));
    if (!morning) {
      cursor.moveTo(start);
      if (!cursor.takeWord("pm")
          && !(cursor.takeWord("p") && cursor.take('.') && cursor.takeWord("m"))) {
        cursor.moveTo(start);
        return -1;
      }
    }
    cursor.take('.');
    return morning ? 0 : 12;
  }

  /** Parses the fraction and offset after a time whose whole seconds the caller has read. */
  boolean parseAfterSeconds(int secondOfDay) {
    seconds = secondOfDay;
    nanos = 0;
    return cursor.isAtEndOrBefore('Z') || (takeFraction() && takeZone() && cursor.finish());
  }

  private boolean parseTime(boolean mayBeCompact, boolean mayBeLong) {
    int width = cursor.digitsAhead();
    boolean compact = mayBeCompact && (width == 4 || width == 6);
    if (width == 0 || (!compact && width > (mayBeLong ? 3 : 2))) {
      return false;
    }
    int hour = cursor.takeDigits(compact ? 2 : width);
    boolean hasMinute = compact || cursor.take(':');
    int minute = hasMinute ? takeTwoDigits() : 0;
    boolean hasSecond = compact ? width == 6 : cursor.take(':');
    int second = hasSecond ? takeTwoDigits() : 0;
    nanos = 0;
    if (minute < 0 || minute > 59 || second < 0 || second > 60 || (hasSecond && !takeFraction())) {
      return false;
    }
    cursor.skipSpaces();
    int halfOfDay = takeHalfOfDay();
    if (halfOfDay < 0 ? !hasMinute && !mayBeCompact : hour > 12) {
      return false;
    }
    hour = halfOfDay < 0 ? hour : hour % 12 + halfOfDay;
    seconds = hour * 3600 + minute * 60 + second;
    return (mayBeLong || seconds <= SECONDS_A_DAY) && takeZone() && cursor.finish();
  }

  /** Digits past the ninth are dropped. */
  private boolean takeFraction() {
    nanos = 0;
    if (!cursor.take('.') && !cursor.take(',')) {
      return true;
    }
    boolean any = cursor.atDigit();
    for (int weight = 100_000_000; cursor.atDigit(); weight /= 10) {
      nanos += weight * (cursor.next() - '0');
    }
    return any;
  }

  private boolean takeZone() {
    if (cursor.take('Z') || cursor.finish() || cursor.take('z') || cursor.take('Z')) {
      return takeZoneName();
    }
    NamedZone zone = NamedZone.take(cursor);
    boolean named = zone == NamedZone.UTC || zone == NamedZone.GMT;
    if (zone != null && !named) {
      seconds -= zone.seconds;
      return true;
    }
    int sign = cursor.take('+') ? 1 : cursor.take('-') ? -1 : 0;
    if (sign == 0) {
      return named;
    }
    int hours = cursor.digitsAhead() == 1 && named ? cursor.takeDigits(1) : takeTwoDigits();
    int minutes = cursor.take(':') || cursor.atDigit() ? takeTwoDigits() : 0;
    seconds -= sign * (hours * 3600 + minutes * 60);
    return hours >= 0 && hours <= 18 && minutes >= 0 && minutes <= 59 && takeZoneName();
  }

  /** As in {@code +01:00[Europe/Paris]}, where the offset has already fixed the instant. */
  private boolean takeZoneName() {
    if (!cursor.take('[')) {
      return true;
    }
    while (cursor.peek() > ' ') {
      if (cursor.next() == ']') {
        return true;
      }
    }
    return false;
  }

  private int takeTwoDigits() {
    return cursor.digitsAhead() >= 2 ? cursor.takeDigits(2) : -1;
  }
}
