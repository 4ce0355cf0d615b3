package dev.secsort.cli;

import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.request.Request;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Reads pipelines.yaml. Values are taken as the text that was typed, so {@code 010} stays 010. */
final class JobFile {
  private final Path file;

  private JobFile(Path file) {
    this.file = file;
  }

  /** The jobs by name, in the file's order, every one checked, with their paths as written. */
  static Map<String, Settings> read(Path file, byte[] text) {
    return new JobFile(file).jobs(text);
  }

  private Map<String, Settings> jobs(byte[] text) {
    Node root = parse(text).orElseThrow(() -> new UsageException(file + ": it has no jobs"));
    Map<String, Settings> jobs = new LinkedHashMap<>();
    for (NodeTuple top : entries(root, "the file")) {
      if (!keyOf(top).equals("jobs")) {
        throw unknownKey(top, "the only key at the top is jobs");
      }
      for (NodeTuple job : entries(top.getValueNode(), "jobs")) {
        jobs.put(keyOf(job), job(job));
      }
    }
    return jobs;
  }

  private Optional<Node> parse(byte[] text) {
    try {
      return new Compose(LoadSettings.builder().build())
          .composeInputStream(new ByteArrayInputStream(text));
    } catch (MarkedYamlEngineException e) {
      throw wrong(e.getProblemMark(), "this is not valid YAML: " + e.getProblem());
    } catch (YamlEngineException e) {
      throw new UsageException(file + ": this is not valid YAML: " + e.getMessage());
    }
  }

  private Settings job(NodeTuple job) {
    List<String> inputs = new ArrayList<>();
    List<String> beam = new ArrayList<>();
    Map<Option, List<String>> values = new EnumMap<>(Option.class);
    for (NodeTuple entry : entries(job.getValueNode(), "job " + Messages.quote(keyOf(job)))) {
      switch (keyOf(entry)) {
        case "input" -> inputs.addAll(texts(entry));
        case "beam" -> {
          for (NodeTuple option : entries(entry.getValueNode(), "beam")) {
            texts(option).forEach(value -> beam.add("--" + keyOf(option) + "=" + value));
          }
        }
        default -> addOption(entry, values);
      }
    }
    Settings settings = new Settings(inputs, values, beam);
    check(settings, job);
    return settings;
  }

  private void addOption(NodeTuple entry, Map<Option, List<String>> values) {
    Option option =
        Option.withKey(keyOf(entry))
            .orElseThrow(
                () ->
                    unknownKey(
                        entry,
                        Arrays.stream(Option.values())
                            .map(Option::key)
                            .collect(
                                Collectors.joining(", ", "a job's keys are input, beam, ", ""))));
    switch (option.value.kind()) {
      case TEXT, PATH -> values.put(option, List.of(text(entry.getValueNode(), entry)));
      case LIST ->
          values.put(option, option.value.label().equals(Value.CALL) ? calls(entry) : texts(entry));
      case FLAG ->
          (isTrue(entry) ? Optional.of(option) : option.opposite())
              .ifPresent(set -> values.put(set, List.of()));
    }
    // Checking as options are added gives a wrong value its own line.
    if (option.section != Option.Section.JOIN
        && option != Option.SEPARATOR
        && option != Option.TIES) {
      Map<Option, List<String>> alone = new EnumMap<>(values);
      alone.keySet().retainAll(List.of(option));
      check(new Settings(List.of(), alone, List.of()), entry);
    }
  }

  /** As on the command line, or as a map from names to functions. */
  private List<String> calls(NodeTuple entry) {
    if (!(entry.getValueNode() instanceof MappingNode)) {
      return texts(entry);
    }
    return entries(entry.getValueNode(), keyOf(entry)).stream()
        .map(
            call ->
                '"' + keyOf(call).replace("\"", "\"\"") + "\"=" + text(call.getValueNode(), call))
        .toList();
  }

  private void check(Settings settings, NodeTuple place) {
    try {
      settings.runner();
      Request.parse(settings.toJob());
    } catch (UsageException e) {
      throw wrong(place.getKeyNode().getStartMark(), keyOf(place) + ": " + e.getMessage());
    }
  }

  private boolean isTrue(NodeTuple entry) {
    String value = text(entry.getValueNode(), entry);
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "true", "yes" -> true;
      case "false", "no" -> false;
      default ->
          throw wrong(
              entry.getKeyNode().getStartMark(),
              keyOf(entry) + ": " + Messages.quote(value) + " is not true or false");
    };
  }

  private List<String> texts(NodeTuple entry) {
    List<Node> items =
        entry.getValueNode() instanceof SequenceNode list && !list.getValue().isEmpty()
            ? list.getValue()
            : List.of(entry.getValueNode());
    return items.stream().map(item -> text(item, entry)).toList();
  }

  private String text(Node value, NodeTuple entry) {
    if (value instanceof ScalarNode scalar && !(scalar.isPlain() && scalar.getValue().isEmpty())) {
      return scalar.getValue();
    }
    throw wrong(
        entry.getKeyNode().getStartMark(),
        keyOf(entry) + " needs one value; put text that has braces, brackets or # in quotes");
  }

  private List<NodeTuple> entries(Node node, String what) {
    if (!(node instanceof MappingNode mapping)) {
      throw wrong(node.getStartMark(), what + " must hold lines of the form key: value");
    }
    List<String> seen = new ArrayList<>();
    for (NodeTuple entry : mapping.getValue()) {
      if (seen.contains(keyOf(entry))) {
        throw wrong(
            entry.getKeyNode().getStartMark(), Messages.quote(keyOf(entry)) + " is given twice");
      }
      seen.add(keyOf(entry));
    }
    return mapping.getValue();
  }

  private String keyOf(NodeTuple entry) {
    if (entry.getKeyNode() instanceof ScalarNode key) {
      return key.getValue();
    }
    throw wrong(entry.getKeyNode().getStartMark(), "a key must be plain text");
  }

  private UsageException unknownKey(NodeTuple entry, String allowed) {
    return wrong(
        entry.getKeyNode().getStartMark(),
        "unknown key " + Messages.quote(keyOf(entry)) + "; " + allowed);
  }

  private UsageException wrong(Optional<Mark> place, String why) {
    return new UsageException(
        file + place.map(mark -> ":" + (mark.getLine() + 1)).orElse("") + ": " + why);
  }
}
