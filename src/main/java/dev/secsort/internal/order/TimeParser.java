package dev.secsort.internal.order;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.List;

/**
 * Turns dates and times, as people write them, into keys.
 *
 * <p>Written by hand because every value of an untyped text key passes through here, and java.time
 * takes a String and a pattern for each try.
 */
final class TimeParser {
  static final List<String> MONTHS =
      List.of(
          "january february march april may june july august september october november december"
              .split(" ", -1));
  static final List<String> WEEKDAYS =
      List.of("monday tuesday wednesday thursday friday saturday sunday".split(" ", -1));

  /** Two-digit years run from 1969 to 2068, as in POSIX. */
  static final int FIRST_SHORT_YEAR = 69;

  /** For dates with no year. A leap year, so that February 29 is a date. */
  static final int DEFAULT_YEAR = 2000;

  static final long NO_DATE = Long.MIN_VALUE;
  private static final int DAYS_IN_400_YEARS = 146_097;

  /** For the years 0 to 399, the epoch day on which each month starts, and then the next year. */
  private static final int[] DAYS_BEFORE_MONTH = daysBeforeMonth();

  private static final int ISO_LENGTH = "2024-03-25T10:15:00".length();
  private static final int MONTH_NAME = 0;
  private static final byte[][] CJK_UNITS = Cursor.utf8("年", "月", "日", "년", "월", "일");

  private final Cursor cursor = new Cursor();
  private final ClockParser clock = new ClockParser(cursor);
  private final int wanted;

  /** The parts of a date as written: each one's value, and its digits or {@link #MONTH_NAME}. */
  private final int[] values = new int[3];

  private final int[] widths = new int[3];
  private int separator;

  private int mask;
  private long firstDay;
  private long wantedDay;

  TimeParser(ValueFormat format) {
    wanted = format.bit();
  }

  /** Returns the value's mask, and writes its key if it is a time under this parser's format. */
  int parse(byte[] bytes, int from, int to, ByteSink out) {
    if (!parseFullIso(bytes, from, to) && !parseSpelled(bytes, from, to)) {
      return FormatMask.NONE;
    }
    if ((mask & wanted) != 0) {
      KeyFormat.writeTime(wantedDay * 86_400 + clock.seconds(), clock.nanos(), out);
    }
    return mask;
  }

  /** The common case: {@code 2024-03-25T10:15:00}, with an hour below 24. */
  private static boolean isFullIso(byte[] bytes, int from, int to) {
    return to - from >= ISO_LENGTH
        && matches(bytes, from, 0x303030302D30302DL, 0x76767676_7F76767FL)
        && matches(bytes, from + 11, 0x30303A30303A3030L, 0x7D767F7A_767F7A76L)
        && Cursor.isDigit(bytes[from + 8])
        && Cursor.isDigit(bytes[from + 9])
        && (bytes[from + 10] == 'T' || bytes[from + 10] == ' ')
        && twoDigits(bytes, from + 11) < 24;
  }

  /** Each byte, less the template's, must stay under 0x80 when its headroom is added. */
  private static boolean matches(byte[] bytes, int at, long template, long headroom) {
    long values = Words.bigEndian(bytes, at) ^ template;
    return (((values + headroom) | values) & Words.TOP_BITS) == 0;
  }

  private boolean parseFullIso(byte[] bytes, int at, int to) {
    if (!isFullIso(bytes, at, to)) {
      return false;
    }
    mask = FormatMask.NONE;
    offerDay(FormatMask.ANY_DATE, isoDay(bytes, at));
    cursor.reset(bytes, at + ISO_LENGTH, to);
    return clock.parseAfterSeconds(isoSecondOfDay(bytes, at));
  }

  /** The epoch second of a full ISO time with no fraction or offset; else {@link #NO_DATE}. */
  static long plainIsoSecond(byte[] bytes, int from, int to) {
    boolean isPlain =
        to - from == ISO_LENGTH || (to - from == ISO_LENGTH + 1 && bytes[to - 1] == 'Z');
    long day = isPlain && isFullIso(bytes, from, to) ? isoDay(bytes, from) : NO_DATE;
    return day == NO_DATE ? NO_DATE : day * 86_400 + isoSecondOfDay(bytes, from);
  }

  private static long isoDay(byte[] bytes, int at) {
    long pairs = digitPairs(bytes, at);
    return epochDay(
        pairAt(pairs, 0) * 100 + pairAt(pairs, 2), pairAt(pairs, 5), twoDigits(bytes, at + 8));
  }

  private static int isoSecondOfDay(byte[] bytes, int at) {
    long pairs = digitPairs(bytes, at + 11);
    return pairAt(pairs, 0) * 3600 + pairAt(pairs, 3) * 60 + pairAt(pairs, 6);
  }

  /** Each of eight bytes, with the next, as a number of two digits. */
  private static long digitPairs(byte[] bytes, int at) {
    long digits = Words.littleEndian(bytes, at) & 0x0F0F0F0F_0F0F0F0FL;
    return digits * 10 + (digits >>> 8);
  }

  private static int pairAt(long pairs, int place) {
    return (int) (pairs >>> (8 * place)) & 0xFF;
  }

  private static int twoDigits(byte[] bytes, int at) {
    return (bytes[at] - '0') * 10 + bytes[at + 1] - '0';
  }

  private boolean parseSpelled(byte[] bytes, int from, int to) {
    mask = FormatMask.NONE;
    cursor.reset(bytes, from, to);
    cursor.skipSpaces();
    if (cursor.take('[')) {
      // As in a web server's log, where a space may have cut off the offset and the bracket.
      to -= bytes[to - 1] == ']' ? 1 : 0;
      cursor.reset(bytes, cursor.position(), to);
    } else if (cursor.atLetter() && parseMonthName()) {
      return true;
    }
    if (cursor.atLetter() && takeName(WEEKDAYS) > 0) {
      cursor.take(',');
      cursor.skipSpaces();
    }
    int start = cursor.position();
    int width = cursor.digitsAhead();
    cursor.moveTo(start + width);
    cursor.skipSpaces();
    boolean isClock = cursor.peek() == ':' || (width > 0 && clock.takeHalfOfDay() >= 0);
    cursor.moveTo(start);
    if (isClock) {
      wantedDay = 0;
      mask = clock.parseAlone(wanted == FormatMask.STOPWATCH);
      return mask != FormatMask.NONE;
    } else if (width == 0 && parseLogTime(bytes, start, to)) {
      return true;
    }
    cursor.reset(bytes, start, to);
    if (width == 8) {
      offer(FormatMask.ANY_DATE, cursor.takeDigits(4), cursor.takeDigits(2), cursor.takeDigits(2));
    } else {
      switch (takeParts()) {
        case 2 -> offerMonth();
        case 3 -> offerDates();
        default -> {}
      }
    }
    return mask != FormatMask.NONE && clock.parseAfterDate();
  }

  /** {@code Jan}, {@code Sept.} or {@code January} alone; but not {@code Marc}. */
  private boolean parseMonthName() {
    int start = cursor.position();
    int month = takeName(MONTHS);
    int length = cursor.position() - start;
    cursor.take('.');
    if (month > 0
        && (length == 3 || length == MONTHS.get(month - 1).length() || (month == 9 && length == 4))
        && cursor.finish()) {
      offer(FormatMask.MONTH_NAME, DEFAULT_YEAR, month, 1);
      return clock.parseAfterDate();
    }
    cursor.moveTo(start);
    return false;
  }

  /** {@code Mar 25 10:00:00}, as syslog writes it, perhaps with a zone and a year, as date does. */
  private boolean parseLogTime(byte[] bytes, int from, int to) {
    int month = takeName(MONTHS);
    if (month == 0 || !cursor.skipSpaces() || cursor.digitsAhead() > 2) {
      return false;
    }
    int day = cursor.takeDigits(cursor.digitsAhead());
    int rest = cursor.position();
    cursor.moveTo(Math.max(from, to - 5));
    boolean hasYear = cursor.take(' ') && cursor.digitsAhead() == 4;
    int year = hasYear ? cursor.takeDigits(4) : DEFAULT_YEAR;
    cursor.reset(bytes, rest, hasYear ? to - 5 : to);
    if (cursor.peek() != ' '
        || !clock.parseAfterDate()
        || (!hasYear && cursor.position() - rest < 5)) {
      return false;
    }
    offer(FormatMask.ANY_DATE, year, month, day);
    return mask != FormatMask.NONE;
  }

  /**
   * Takes up to three numbers or month names, and returns how many; none if they are ill-formed.
   */
  private int takeParts() {
    for (int part = 0; ; part++) {
      int width = cursor.digitsAhead();
      values[part] = width == 0 ? takeName(MONTHS) : cursor.takeDigits(Math.min(width, 4));
      widths[part] = width;
      if (width == 3 || width > 4 || (width == MONTH_NAME && values[part] == 0)) {
        return 0;
      }
      skipOrdinalSuffix();
      int between = cursor.peek() >= 0x80 && cursor.takeAny(CJK_UNITS) ? '-' : 0;
      if (part == 2) {
        return 3;
      }
      if (between == 0 && "-/.,".indexOf(cursor.peek()) >= 0) {
        between = cursor.next();
      }
      if (cursor.finish()) {
        return between == '.' || between == ',' ? 0 : part + 1;
      }
      separator = part == 0 || between == separator ? between : 0;
    }
  }

  private boolean skipOrdinalSuffix() {
    return cursor.atLetter()
        && (cursor.takeWord("st")
            || cursor.takeWord("nd")
            || cursor.takeWord("rd")
            || cursor.takeWord("th"));
  }

  /** The name's place in the list, counted from 1, or 0. Three letters of it are enough. */
  private int takeName(List<String> names) {
    for (int i = 0; i < names.size() && cursor.atLetter(); i++) {
      if (cursor.takeWord(names.get(i), 3)) {
        return i + 1;
      }
    }
    return 0;
  }

  /** {@code 2024-03}, {@code 03/2024}, {@code Mar 2024}, and {@code Mar-24} as Excel has it. */
  private void offerMonth() {
    int year = widths[0] == 4 ? 0 : 1;
    int month = 1 - year;
    boolean joined = separator == '/' || (separator == '-' && year == 0);
    if (widths[year] == 4 && (widths[month] == MONTH_NAME || (widths[month] <= 2 && joined))) {
      offer(FormatMask.ANY_DATE, values[year], values[month], 1);
    } else if (widths[0] == MONTH_NAME && widths[1] == 2 && separator == '-') {
      offer(FormatMask.ANY_DATE, yearAt(1), values[0], 1);
    }
  }

  private void offerDates() {
    boolean named = widths[0] == MONTH_NAME || widths[1] == MONTH_NAME;
    if (!named && separator != '-' && separator != '/' && separator != '.') {
      return;
    }
    if (cursor.peek() == ':' && widths[2] != 4) {
      return; // The 10 of "Mar 5 10:00:00" is an hour, not a year.
    }
    if (widths[0] == 4) {
      offerOrder(FormatMask.ANY_DATE, 0, 1, 2);
    } else if (named) {
      int month = widths[0] == MONTH_NAME ? 0 : 1;
      offerOrder(FormatMask.ANY_DATE, 2, month, 1 - month);
    } else if (widths[2] == 4
        || separator == '/'
        || (widths[0] + widths[1] == 4 && (widths[2] == 2 || separator == '-'))) {
      // The condition keeps versions such as 1.2.10 and 10.11.6 from being dates.
      offerOrder(FormatMask.DAY_FIRST, 2, 1, 0);
      offerOrder(FormatMask.MONTH_FIRST, 2, 0, 1);
      offerOrder(FormatMask.YEAR_FIRST, 0, 1, 2);
    }
  }

  /** Offers the parts at these three places as a year, a month and a day. */
  private void offerOrder(int formats, int year, int month, int day) {
    if (widths[year] < 2 || widths[month] > 2 || widths[day] == MONTH_NAME || widths[day] > 2) {
      return;
    }
    offer(formats, yearAt(year), values[month], values[day]);
  }

  private int yearAt(int part) {
    return values[part] + (widths[part] == 4 ? 0 : values[part] < FIRST_SHORT_YEAR ? 2000 : 1900);
  }

  private void offer(int formats, int year, int month, int day) {
    offerDay(formats, epochDay(year, month, day));
  }

  private void offerDay(int formats, long epochDay) {
    if (epochDay == NO_DATE) {
      return;
    }
    if (mask == FormatMask.NONE) {
      firstDay = epochDay;
    } else if (epochDay != firstDay) {
      mask |= FormatMask.OPEN;
    }
    mask |= formats;
    if ((formats & wanted) != 0) {
      wantedDay = epochDay;
    }
  }

  private static long epochDay(int year, int month, int day) {
    if (month < 1 || month > 12 || day < 1) {
      return NO_DATE;
    }
    // Months are unpredictable, so a table stands in for the branches of java.time.
    int place = 13 * (year % 400) + month;
    int before = DAYS_BEFORE_MONTH[place - 1] + day - 1;
    return before < DAYS_BEFORE_MONTH[place]
        ? (long) DAYS_IN_400_YEARS * (year / 400) + before
        : NO_DATE;
  }

  private static int[] daysBeforeMonth() {
    int[] days = new int[13 * 400];
    for (int year = 0; year < 400; year++) {
      days[13 * year] = (int) LocalDate.of(year, 1, 1).toEpochDay();
      for (int month = 1; month <= 12; month++) {
        days[13 * year + month] =
            days[13 * year + month - 1] + Month.of(month).length(Year.isLeap(year));
      }
    }
    return days;
  }
}
