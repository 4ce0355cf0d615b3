package dev.secsort.internal.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.error.UsageException;
import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.message.Messages;
import java.text.Format;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns times into keys by a user's java.time pattern, which may give only some fields. */
final class TimePattern {
  private static final Pattern QUOTED_YEAR_OR_ZONE = Pattern.compile("'[^']*'|y+|u+|z+|v+");

  /** No time is this long; it spares making a String of a huge text value. */
  private static final int LONGEST_VALUE = 200;

  private final Format format;
  private final UnaryOperator<String> zonesToOffsets;

  TimePattern(String pattern) {
    format = compile(pattern);
    zonesToOffsets =
        has(lettersOf(pattern), "zvV") ? NamedZone.namesToOffsets() : UnaryOperator.identity();
  }

  /** Refuses a pattern that is invalid, or whose values would be read with a field ignored. */
  static void check(String pattern) {
    compile(pattern);
  }

  private static Format compile(String pattern) {
    String letters = lettersOf(pattern);
    refuseIf(pattern.isBlank(), pattern, "the pattern is missing");
    refuseIf(has(letters, "Y") && !has(letters, "w"), pattern, "Y is the week-based year; use y");
    refuseIf(has(letters, "D") && has(letters, "ML"), pattern, "D is the day of the year; use d");
    refuseIf(has(letters, "hK") && !has(letters, "aB"), pattern, "h needs a (AM/PM); or use H");
    refuseIf(
        has(letters, "m") && has(letters, "yud") && !has(letters, "HhKk"),
        pattern,
        "m is the minute; use M for the month");
    refuseIf(has(letters, "w") && !has(letters, "Y"), pattern, "w (week) needs Y (its year)");
    refuseIf(has(letters, "WF"), pattern, "weeks of the month (W, F) are not supported");
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    try {
      append(pattern, builder);
    } catch (IllegalArgumentException e) {
      refuseIf(true, pattern, String.valueOf(e.getMessage()));
    }
    if (has(letters, "y")) {
      builder.parseDefaulting(ChronoField.ERA, 1);
    }
    if (has(letters, "w")) {
      builder.parseDefaulting(ChronoField.DAY_OF_WEEK, 1);
    }
    // English names, with ISO weeks. Strict, or February 30 would pass as February 28.
    Locale locale = has(letters, "w") ? Locale.UK : Locale.ENGLISH;
    return builder.toFormatter(locale).withResolverStyle(ResolverStyle.STRICT).toFormat();
  }

  private static String lettersOf(String pattern) {
    return pattern.replaceAll("'[^']*'", "");
  }

  /** Left to itself, java.time would put every two-digit year after 1999, and read zone names. */
  private static void append(String pattern, DateTimeFormatterBuilder builder) {
    int done = 0;
    for (Matcher next = QUOTED_YEAR_OR_ZONE.matcher(pattern); next.find(); ) {
      if (next.group().equals("yy") || next.group().equals("uu")) {
        builder.appendPattern(pattern.substring(done, next.start()));
        builder.appendValueReduced(ChronoField.YEAR, 2, 2, 1900 + TimeParser.FIRST_SHORT_YEAR);
        done = next.end();
      } else if (next.group().startsWith("z") || next.group().startsWith("v")) {
        builder.appendPattern(pattern.substring(done, next.start())).appendZoneId();
        done = next.end();
      }
    }
    builder.appendPattern(pattern.substring(done));
  }

  private static boolean has(String letters, String anyOf) {
    return anyOf.chars().anyMatch(letter -> letters.indexOf(letter) >= 0);
  }

  private static void refuseIf(boolean wrong, String pattern, String why) {
    if (wrong) {
      throw new UsageException("--time-format " + Messages.quote(pattern) + ": " + why);
    }
  }

  /** Returns the value's mask, and writes its key if it follows the pattern. */
  int parse(byte[] bytes, int from, int to, ByteSink out) {
    if (to - from > LONGEST_VALUE) {
      return FormatMask.NONE;
    }
    String text = zonesToOffsets.apply(new String(bytes, from, to - from, UTF_8).strip());
    ParsePosition position = new ParsePosition(0);
    if (!(format.parseObject(text, position) instanceof TemporalAccessor parsed)
        || position.getIndex() < text.length()) {
      return FormatMask.NONE;
    }
    try {
      LocalTime time = timeOf(parsed);
      ZoneId zone = parsed.query(TemporalQueries.offset());
      if (zone == null) {
        zone = Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), ZoneOffset.UTC);
      }
      long seconds = dateOf(parsed).atTime(time).atZone(zone).toEpochSecond();
      KeyFormat.writeTime(seconds, time.get(ChronoField.NANO_OF_SECOND), out);
      return FormatMask.PATTERN;
    } catch (DateTimeException noSuchDate) {
      return FormatMask.NONE;
    }
  }

  private static LocalDate dateOf(TemporalAccessor parsed) {
    LocalDate whole = parsed.query(TemporalQueries.localDate());
    if (whole != null) {
      return whole;
    }
    int year = field(parsed, ChronoField.YEAR, TimeParser.DEFAULT_YEAR);
    if (parsed.isSupported(ChronoField.DAY_OF_YEAR)) {
      return LocalDate.ofYearDay(year, parsed.get(ChronoField.DAY_OF_YEAR));
    }
    int quarterStart = 3 * field(parsed, IsoFields.QUARTER_OF_YEAR, 1) - 2;
    return LocalDate.of(
        year,
        field(parsed, ChronoField.MONTH_OF_YEAR, quarterStart),
        field(parsed, ChronoField.DAY_OF_MONTH, field(parsed, ChronoField.DAY_OF_WEEK, 1)));
  }

  private static LocalTime timeOf(TemporalAccessor parsed) {
    return LocalTime.of(
        field(parsed, ChronoField.HOUR_OF_DAY, 12 * field(parsed, ChronoField.AMPM_OF_DAY, 0)),
        field(parsed, ChronoField.MINUTE_OF_HOUR, 0),
        field(parsed, ChronoField.SECOND_OF_MINUTE, 0),
        field(parsed, ChronoField.NANO_OF_SECOND, 0));
  }

  private static int field(TemporalAccessor parsed, TemporalField field, int otherwise) {
    return parsed.isSupported(field)
        ? field.range().checkValidIntValue(parsed.getLong(field), field)
        : otherwise;
  }
}
