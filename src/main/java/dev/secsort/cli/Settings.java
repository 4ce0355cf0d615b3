package dev.secsort.cli;

import dev.secsort.error.UsageException;
import dev.secsort.internal.storage.Storage;
import dev.secsort.job.JobOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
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
          Set.of(Option.COLLECT, Option.COLUMNS, Option.TEMPLATE, Option.SUMMARIZE),
          Set.of(Option.ADD, Option.SUMMARIZE));

  /** Takes a job from a file. Only those of its paths that are not overridden are resolved. */
  Settings overriddenBy(Settings other, UnaryOperator<String> resolve) {
    Map<Option, List<String>> merged = new EnumMap<>(Option.class);
    merged.putAll(values);
    for (Set<Option> alternatives : ALTERNATIVES) {
      if (!Collections.disjoint(alternatives, other.values.keySet())) {
        merged.keySet().removeAll(alternatives);
      }
    }
    if (other.has(Option.COLUMNS)
        || other.has(Option.TEMPLATE)
        || (other.has(Option.SUMMARIZE) && has(Option.COLLECT))) {
      merged.remove(Option.SEPARATOR);
    }
    merged.keySet().removeAll(other.values.keySet());
    merged.replaceAll(
        (option, texts) ->
            option.value.kind() == Value.Kind.PATH ? texts.stream().map(resolve).toList() : texts);
    merged.putAll(other.values);
    List<String> beam = new ArrayList<>(beamArguments);
    beam.removeIf(argument -> other.hasBeamOption(beamName(argument)));
    beam.addAll(other.beamArguments);
    return new Settings(
        other.inputs.isEmpty() ? inputs.stream().map(resolve).toList() : other.inputs,
        merged,
        beam);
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

  /** The inputs, and then the right side of a join. */
  List<String> allInputs() {
    return Stream.concat(inputs.stream(), list(Option.JOIN).stream()).toList();
  }

  /** All that the job reads or writes. */
  List<String> paths() {
    Stream<String> written =
        Stream.of(Option.OUTPUT, Option.REJECTS, Option.STATS)
            .flatMap(option -> list(option).stream());
    return Stream.concat(allInputs().stream(), written).toList();
  }

  boolean hasRemotePaths() {
    return !paths().stream().allMatch(Storage::isLocal);
  }

  Runner runner() {
    String name = text(Option.RUNNER);
    return name == null ? Runner.DIRECT : Runner.named(name);
  }

  JobOptions toJob() {
    JobOptions.Builder job = JobOptions.builder();
    if (!inputs.isEmpty()) {
      job.inputs(inputs);
    }
    values.forEach(
        (option, texts) -> {
          option
              .opposite()
              .filter(this::has)
              .ifPresent(
                  other -> {
                    throw new UsageException(
                        "give " + option.flag() + " or " + other.flag() + ", not both");
                  });
          option.value.setter().set(job, option.flag(), texts);
        });
    return job.build();
  }
}
