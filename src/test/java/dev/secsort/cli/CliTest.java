package dev.secsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.SortFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the command line does before, or without, a pipeline. */
class CliTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream said = new ByteArrayOutputStream();

  private int execute(String... arguments) {
    PrintStream stream = new PrintStream(said, true, UTF_8);
    return new Cli(stream, stream).execute(arguments);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          grup-by: 1          | jobs.yaml:4: unknown key 'grup-by'
          head: few           | jobs.yaml:4: head: --head 'few'
          memory: 12          | jobs.yaml:4: memory:
          distinct: perhaps   | 'perhaps' is not true or false
          order-by: 2:numbre  | 'numbre' is unknown
          runner: flink       | give direct, spark or dataflow
          template: {1}       | put text that has braces
          input: twice        | 'input' is given twice
          """)
  void aWrongJobFileIsNamed(String line, String message) throws IOException {
    Path file =
        Files.writeString(folder.resolve("jobs.yaml"), "jobs:\n  a:\n    input: x\n    " + line);

    assertThat(execute("run", "a", "--file", file.toString())).isEqualTo(Cli.WRONG_USAGE);
    assertThat(said.toString(UTF_8)).contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sort x --head 1 --tail 1                                            | not both
          sort x --time-format YYYY-MM-dd                                     | week-based year
          sort ftp://host/x                                                   | No filesystem found for scheme ftp
          sort x --runner dataflow                                            | --project
          sort x -o gs://b/y --runner dataflow -- --project=p --region=r      | x is a local path
          sort gs://b/x --runner dataflow -- --project=p --region=r           | standard input or output
          sort x -- --noSuchOption=1                                          | noSuchOption
          """)
  void aWrongCommandLineIsRefusedBeforeAnythingStarts(String line, String message) {
    assertThat(execute(line.split(" ", -1))).isEqualTo(Cli.WRONG_USAGE);
    assertThat(said.toString(UTF_8)).contains(message);
  }

  @Test
  void checkNamesTheFirstRowOutOfOrderAcrossBatchesAndFiles() throws IOException {
    Path first =
        Files.write(
            folder.resolve("a"), IntStream.range(0, 5000).mapToObj(n -> "k\t" + n).toList());
    Path second = Files.writeString(folder.resolve("b"), "\nk\t7\n");

    assertThat(execute("check", first.toString())).isEqualTo(Cli.DONE);
    assertThat(execute("check", first.toString(), second.toString())).isEqualTo(Cli.FAILED);
    assertThat(said.toString(UTF_8)).contains(second + ":2: out of order", "line 5000 of " + first);
  }

  @Test
  void onlyAJobThatNamesS3MayLookForAnAwsRegion() {
    Map<String, String> local = new HashMap<>();
    Map<String, String> remote = new HashMap<>();

    FileSystemDefaults.add(local, List.of("in", "gs://bucket/out"));
    FileSystemDefaults.add(remote, List.of("s3://bucket/in"));

    assertThat(local).containsKey("awsRegion");
    assertThat(remote).doesNotContainKey("awsRegion");
  }

  /** A job's options are declared in {@link Option}; the two Java views must keep up with it. */
  @Test
  void everyOptionOfAJobIsInTheLibrary() {
    Set<Option> commandLineOnly =
        EnumSet.of(
            Option.RUNNER,
            Option.STATS,
            Option.QUIET,
            Option.NO_HEADER,
            Option.NO_QUOTES,
            Option.OUTPUT);
    List<String> methods =
        Stream.of(SortFiles.class.getMethods())
            .map(method -> method.getName().toLowerCase(Locale.ROOT))
            .toList();
    assertThat(EnumSet.complementOf(EnumSet.copyOf(commandLineOnly)))
        .allSatisfy(
            option ->
                assertThat(methods)
                    .anyMatch(name -> name.startsWith("with" + option.key().replace("-", ""))));
  }

  @Test
  void everyOptionIsInTheReference() throws IOException {
    String reference =
        Files.readString(Path.of("docs/commands.md"))
            + Files.readString(Path.of("docs/computing.md"));
    assertThat(Option.values())
        .allSatisfy(option -> assertThat(reference).contains("`" + option.flag()));
  }
}
