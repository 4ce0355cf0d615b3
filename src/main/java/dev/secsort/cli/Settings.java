package dev.secsort.cli;

import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.storage.Storage;
import dev.secsort.job.JobOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One job as text, from the command line or a job file.
 *
 * @param values what each given option holds; a flag holds nothing
 * @param beamArguments Beam's own options, as {@code --name=value}
 */
record Settings(List<String> inputs, Map<Option, List<String>> values, List<String> beamArguments) {
  /** Options that answer one question, so that overriding any replaces them all. */
  private static final List<Set<Option>> ALTERNATIVES =
      List.of(
          Set.of(Option.HEADER, Option.NO_HEADER),
          Set.of(Option.QUOTES, Option.NO_QUOTES),
          Set.of(Option.HEAD, Option.TAIL),
          Set.of(Option.COLLECT, Option.COLUMNS, Option.TEMPLATE));

  Settings overriddenBy(Settings other) {
    Map<Option, List<String>> merged = new EnumMap<>(Option.class);
    merged.putAll(values);
    for (Set<Option> alternatives : ALTERNATIVES) {
      if (!Collections.disjoint(alternatives, other.values.keySet())) {
        merged.keySet().removeAll(alternatives);
      }
    }
    if (other.has(Option.COLUMNS) || other.has(Option.TEMPLATE)) {
      merged.remove(Option.SEPARATOR);
    }
    merged.putAll(other.values);
    List<String> beam = new ArrayList<>(beamArguments);
    beam.removeIf(argument -> other.hasBeamOption(beamName(argument)));
    beam.addAll(other.beamArguments);
    return new Settings(inputs, merged, beam);
  }

  boolean has(Option option) {
    return values.containsKey(option);
  }

  boolean hasBeamOption(String name) {
    return beamArguments.stream().anyMatch(argument -> beamName(argument).equals(name));
  }

  private static String beamName(String argument) {
    return argument.replaceFirst("(?s)^--([^=]*).*", "$1");
  }

  @Nullable String text(Option option) {
    return list(option).isEmpty() ? null : list(option).get(0);
  }

  private List<String> list(Option option) {
    return values.getOrDefault(option, List.of());
  }

  /** All that the job reads or writes. */
  List<String> paths() {
    Stream<String> written =
        Stream.of(Option.OUTPUT, Option.REJECTS, Option.STATS)
            .flatMap(option -> list(option).stream());
    return Stream.concat(inputs.stream(), written).toList();
  }

  boolean hasRemotePaths() {
    return !paths().stream().allMatch(Storage::isLocal);
  }

  Runner runner() {
    String name = text(Option.RUNNER);
    return name == null ? Runner.DIRECT : Runner.named(name);
  }

  JobOptions toJob() {
    JobOptions.Builder job =
        JobOptions.builder()
            .groupBy(list(Option.GROUP_BY))
            .orderBy(list(Option.ORDER_BY))
            .timeFormat(text(Option.TIME_FORMAT))
            .decimalMark(text(Option.DECIMAL_MARK))
            .header(either(Option.HEADER, Option.NO_HEADER))
            .delimiter(text(Option.DELIMITER))
            .quotes(either(Option.QUOTES, Option.NO_QUOTES))
            .encoding(text(Option.ENCODING))
            .rejects(text(Option.REJECTS))
            .collect(text(Option.COLLECT))
            .separator(text(Option.SEPARATOR))
            .columns(list(Option.COLUMNS))
            .template(text(Option.TEMPLATE))
            .distinct(has(Option.DISTINCT))
            .head(count(Option.HEAD))
            .tail(count(Option.TAIL))
            .overwrite(has(Option.OVERWRITE))
            .tempDir(text(Option.TEMP_DIR));
    if (!inputs.isEmpty()) {
      job.inputs(inputs);
    }
    list(Option.OUTPUT).forEach(job::output);
    list(Option.MEMORY).forEach(size -> job.memory(bytes(size)));
    return job.build();
  }

  private @Nullable Boolean either(Option yes, Option no) {
    if (has(yes) && has(no)) {
      throw new UsageException("give " + yes.flag() + " or " + no.flag() + ", not both");
    }
    return (has(yes) || has(no)) ? has(yes) : null;
  }

  private @Nullable Long count(Option option) {
    String text = text(option);
    try {
      return text == null ? null : Long.valueOf(text.strip());
    } catch (NumberFormatException e) {
      throw new UsageException(
          option.flag() + " " + Messages.quote(String.valueOf(text)) + ": give a whole number");
    }
  }

  private static long bytes(String size) {
    Matcher parts =
        Pattern.compile("(\\d+(?:\\.\\d+)?) ?([kmgt])(?:i?b)?")
            .matcher(size.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new UsageException(
          "--memory " + Messages.quote(size) + ": give a size with its unit, such as 128m or 2g");
    }
    int shift = 10 * (1 + "kmgt".indexOf(parts.group(2)));
    return (long) (Double.parseDouble(parts.group(1)) * (1L << shift));
  }
}
