package dev.secsort.cli;

import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import dev.secsort.job.JobOptions;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What an {@link Option} takes, and how that gets into a job.
 *
 * @param label stands for it in the help
 */
record Value(Kind kind, String label, Setter setter) {
  static final String CALL = "NAME=FUNCTION";

  enum Kind {
    FLAG,
    TEXT,
    /** In a job file, relative to that file. */
    PATH,
    /** May be repeated. */
    LIST
  }

  /** Takes the texts that were given for a flag such as {@code --head}. */
  interface Setter {
    void set(JobOptions.Builder job, String flag, List<String> texts);
  }

  static Value flag(Consumer<JobOptions.Builder> set) {
    return new Value(Kind.FLAG, "", (job, flag, texts) -> set.accept(job));
  }

  static Value text(String label, BiConsumer<JobOptions.Builder, String> set) {
    return new Value(Kind.TEXT, label, (job, flag, texts) -> set.accept(job, texts.get(0)));
  }

  static Value path(String label, BiConsumer<JobOptions.Builder, String> set) {
    return new Value(Kind.PATH, label, text(label, set).setter);
  }

  static Value list(String label, BiConsumer<JobOptions.Builder, List<String>> set) {
    return new Value(Kind.LIST, label, (job, flag, texts) -> set.accept(job, texts));
  }

  static Value count(BiConsumer<JobOptions.Builder, Long> set) {
    return new Value(
        Kind.TEXT, "N", (job, flag, texts) -> set.accept(job, countOf(flag, texts.get(0))));
  }

  static Value size(BiConsumer<JobOptions.Builder, Long> set) {
    return new Value(
        Kind.TEXT, "SIZE", (job, flag, texts) -> set.accept(job, bytesOf(flag, texts.get(0))));
  }

  /** For what the command line itself acts on. */
  static Value forCommand(Kind kind, String label) {
    return new Value(kind, label, (job, flag, texts) -> {});
  }

  private static long countOf(String flag, String text) {
    try {
      return Long.parseLong(text.strip());
    } catch (NumberFormatException e) {
      throw new UsageException(flag + " " + Messages.quote(text) + ": give a whole number");
    }
  }

  private static long bytesOf(String flag, String size) {
    Matcher parts =
        Pattern.compile("(\\d+(?:\\.\\d+)?) ?([kmgt])(?:i?b)?")
            .matcher(size.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new UsageException(
          flag + " " + Messages.quote(size) + ": give a size with its unit, such as 128m or 2g");
    }
    int shift = 10 * (1 + "kmgt".indexOf(parts.group(2)));
    return (long) (Double.parseDouble(parts.group(1)) * (1L << shift));
  }
}
