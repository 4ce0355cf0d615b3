package dev.secsort.internal.order;

import dev.secsort.job.JobOptions;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known, before any value is read, about how numbers, times and nulls are written.
 *
 * @param decimalMark {@code '.'} or {@code ','} if the user stated it
 * @param timeFormat a java.time pattern if the user stated one
 * @param commaIsLikely the file is of a kind that goes with decimal commas, so that {@code 1.234}
 *     may well mean 1234 and cannot be taken as the standard spelling
 * @param nulls the texts that the user stated to be null
 */
public record Spellings(
    @Nullable Character decimalMark,
    @Nullable String timeFormat,
    boolean commaIsLikely,
    List<String> nulls)
    implements Serializable {

  public static final Spellings UNSTATED = new Spellings(null, null, false, List.of());

  /** What a job's options say of all columns. */
  public static Spellings of(JobOptions options, boolean commaIsLikely) {
    String mark = options.decimalMark();
    String pattern =
        TimeFormat.parseAll(options.timeFormats()).stream()
            .filter(format -> format.column() == null)
            .map(TimeFormat::pattern)
            .findFirst()
            .orElse(null);
    return new Spellings(
        mark == null ? null : mark.charAt(0), pattern, commaIsLikely, options.nulls());
  }

  public Spellings withTimeFormat(String pattern) {
    return new Spellings(decimalMark, pattern, commaIsLikely, nulls);
  }
}
