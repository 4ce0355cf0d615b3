package dev.secsort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the console blocks of the docs. {@code $ cat NAME} shows a file, which is written from what
 * follows; any other command must print what follows it. Files stay for the rest of their page.
 */
class RecipesIT {
  private static final Pattern BLOCK = Pattern.compile("(?s)```console\n(.*?)```");
  private static final Pattern STEP =
      Pattern.compile("(?m)^\\$ ((?:.*\\\\\n)*.*)\n((?:(?!\\$ ).*\n)*)");

  @TempDir Path folder;
  @TempDir Path scratch;

  /** A command, its output, and the files shown before it. */
  record Recipe(String command, String output, Map<String, String> files) {}

  static Stream<Named<Recipe>> recipes() throws IOException {
    List<Named<Recipe>> recipes = new ArrayList<>();
    for (String page : List.of("README.md", "docs/recipes.md")) {
      Map<String, String> files = new HashMap<>();
      int before = recipes.size();
      for (MatchResult block : BLOCK.matcher(Files.readString(Path.of(page))).results().toList()) {
        for (MatchResult step : STEP.matcher(block.group(1)).results().toList()) {
          String command = step.group(1).replace("scripts/secsort", "secsort");
          if (command.startsWith("cat ")) {
            files.put(command.substring("cat ".length()), step.group(2));
          } else {
            recipes.add(Named.of(command, new Recipe(command, step.group(2), Map.copyOf(files))));
          }
        }
      }
      assertThat(recipes).as(page).hasSizeGreaterThan(before);
    }
    return recipes.stream();
  }

  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @MethodSource("recipes")
  void printsWhatTheDocsShow(Recipe recipe) throws IOException {
    for (Map.Entry<String, String> file : recipe.files().entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    Shell.Result result = new Shell(folder, scratch).run("set -o pipefail; " + recipe.command());
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out()).isEqualTo(recipe.output());
  }
}
