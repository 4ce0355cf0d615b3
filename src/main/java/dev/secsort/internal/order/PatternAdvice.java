package dev.secsort.internal.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.bytes.ByteSink;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes the {@code --time-format} patterns that a date such as {@code 25/03/24} may follow. */
public final class PatternAdvice {
  private static final Pattern DATE = Pattern.compile("(\\D*)(\\d+)([-/.])\\d+[-/.](\\d+)(.*)");
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?i)(\\D*)\\d+(:\\d\\d)?(:\\d\\d)?(?:([.,])(\\d+))?(?:(\\h*)([ap]m))?(\\h*)([^\\]]*)(.*)");

  private PatternAdvice() {}

  /** One for each reading that the inference leaves open. Each has been tried on the value. */
  public static List<String> patternsFor(String value, TypeInference inference) {
    Matcher date = DATE.matcher(value.strip());
    if (!date.matches()) {
      return List.of();
    }
    ByteSink bytes = ByteSink.of(value.getBytes(UTF_8));
    return Stream.concat(Stream.of(inference.format()), inference.rivals().stream())
        .sorted(Comparator.comparing(format -> format == ValueFormat.YEAR_FIRST))
        .map(format -> weekday(date.group(1)) + day(date, format) + clock(date.group(5)))
        .filter(
            pattern ->
                new TimePattern(pattern).parse(bytes.bytes(), 0, bytes.size(), new ByteSink())
                    != FormatMask.NONE)
        .toList();
  }

  private static String weekday(String text) {
    return literal(
        text.replaceAll("[A-Za-z]{4,}", "EEEE").replaceAll("\\b[A-Za-z]{3}\\b", "EEE"), "E");
  }

  private static String day(Matcher date, ValueFormat format) {
    String year =
        date.group(format == ValueFormat.YEAR_FIRST ? 2 : 4).length() == 2 ? "yy" : "yyyy";
    return switch (format) {
      case DAY_FIRST -> String.join(date.group(3), "d", "M", year);
      case MONTH_FIRST -> String.join(date.group(3), "M", "d", year);
      default -> String.join(date.group(3), year, "M", "d");
    };
  }

  private static String clock(String text) {
    Matcher clock = CLOCK.matcher(text);
    if (!clock.matches()) {
      return literal(text, "");
    }
    String zone = clock.group(9);
    return literal(clock.group(1), "")
        + (clock.group(7) == null ? "H" : "h")
        + (clock.group(2) == null ? "" : ":mm")
        + (clock.group(3) == null ? "" : ":ss")
        + (clock.group(4) == null
            ? ""
            : clock.group(4) + "S".repeat(Math.min(9, clock.group(5).length())))
        + (clock.group(7) == null ? "" : clock.group(6) + "a")
        + clock.group(8)
        + (zone.isEmpty() ? "" : zone.matches("[-+]\\d+") ? "X" : "z")
        + literal(clock.group(10), "");
  }

  /** Quotes what a pattern would give a meaning to, apart from the letter to {@code keep}. */
  private static String literal(String text, String keep) {
    return text.replaceAll("[A-Za-z\\[\\]&&[^ " + keep + "]]+", "'$0'");
  }
}
