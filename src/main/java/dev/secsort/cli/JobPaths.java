package dev.secsort.cli;

import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.storage.Storage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns the paths of a job file into those of one run.
 *
 * @param variables the value of each {@code ${NAME}}
 */
record JobPaths(Path file, Map<String, String> variables) {
  private static final String NAME = "[A-Za-z_][A-Za-z0-9_]*";

  /** Takes the values of {@code --set}. */
  static JobPaths of(Path file, List<String> assignments) {
    Map<String, String> variables = new HashMap<>();
    for (String assignment : assignments) {
      String[] sides = assignment.split("=", 2);
      // An empty value, as from a shell variable that is not set, could name a whole parent folder.
      if (sides.length < 2 || !sides[0].matches(NAME) || sides[1].isEmpty()) {
        throw new UsageException(
            "--set " + Messages.quote(assignment) + ": write NAME=VALUE, such as DAY=2024-03-25");
      }
      variables.put(sides[0], sides[1]);
    }
    return new JobPaths(file, variables);
  }

  /** Fills in variables. What is then relative is so to the job file. */
  String resolve(String written) {
    String path =
        Pattern.compile("\\$(\\$?)\\{(" + NAME + ")}")
            .matcher(written)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        found.group(1).isEmpty()
                            ? valueOf(found.group(2), written)
                            : found.group().substring(1)));
    boolean standsAlone =
        path.equals(Storage.STANDARD_STREAM) || path.startsWith("/") || path.contains("://");
    return standsAlone || file.getParent() == null ? path : file.getParent() + "/" + path;
  }

  private String valueOf(String name, String path) {
    String value = variables.get(name);
    if (value == null) {
      throw new UsageException(
          file
              + ": "
              + Messages.quote(path)
              + " needs --set "
              + name
              + "=VALUE; for the text itself, write $${"
              + name
              + "}");
    }
    return value;
  }
}
