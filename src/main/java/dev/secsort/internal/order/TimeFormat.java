package dev.secsort.internal.order;

import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One {@code --time-format [COLUMN=]PATTERN}.
 *
 * @param column as the user wrote it; none if the pattern is for every column without its own
 */
public record TimeFormat(@Nullable String column, String pattern) {

  /** Refuses a bad pattern, and two for the same column. */
  public static List<TimeFormat> parseAll(List<String> texts) {
    List<TimeFormat> formats = new ArrayList<>();
    for (String text : texts) {
      TimeFormat format = parse(text);
      TimePattern.check(format.pattern);
      if (formats.stream().anyMatch(earlier -> Objects.equals(earlier.column, format.column))) {
        throw new UsageException(
            "--time-format "
                + Messages.quote(text)
                + ": a column takes one pattern; give each its own, as COLUMN=PATTERN");
      }
      formats.add(format);
    }
    return formats;
  }

  /** An equals sign after a single quote is the pattern's own, as in {@code 't='HH:mm}. */
  private static TimeFormat parse(String text) {
    Matcher parts = Pattern.compile("(\"(?:[^\"]|\"\")*\"|[^'=]+)=(.*)").matcher(text);
    return parts.matches()
        ? new TimeFormat(parts.group(1), parts.group(2))
        : new TimeFormat(null, text);
  }
}
