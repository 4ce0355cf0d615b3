package dev.secsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How types are chosen and refused, through the command line in this process. */
class TypesTest {
  /** A remedy as a message writes it: a shell word, with the option before it if there is one. */
  private static final Pattern REMEDY =
      Pattern.compile(
          "(?:(--null|--time-format|--decimal-mark)[ =]((?:'[^']*'|\\\\'|[^ ;'])+)|v:(\\w+))( with --rejects)?");

  @TempDir Path folder;
  private String said = "";

  private int execute(String command, Path input, List<String> options) {
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    PrintStream stream = new PrintStream(messages, true, UTF_8);
    List<String> arguments =
        new ArrayList<>(List.of(command, input.toString(), "--delimiter", "tab"));
    arguments.addAll(options);
    if (command.equals("sort")) {
      arguments.addAll(List.of("-o", output().toString()));
    }
    int status = new Cli(stream, stream).execute(arguments.toArray(String[]::new));
    said = messages.toString(UTF_8);
    return status;
  }

  private Path output() {
    return folder.resolve("out");
  }

  private static List<String> words(String line) {
    return List.of(line.strip().split(" +", -1));
  }

  /** A table whose column v holds these values, which semicolons separate. */
  private Path column(String values) throws IOException {
    return Files.writeString(
        folder.resolve("in"), "k\tv\nk\t" + values.replace(";", "\nk\t") + "\n");
  }

  private String sortedColumn() throws IOException {
    return Files.readAllLines(output()).stream()
        .skip(1)
        .map(line -> line.substring(line.indexOf('\t') + 1))
        .collect(joining(";"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --order-by v                      | Dec;-;February;Jan       | Jan;February;Dec;-
          --order-by v:desc                 | 1.9;N/A;1.10.0;1.9.2     | 1.10.0;1.9.2;1.9;N/A
          --order-by v                      | 10.11.6;10.9.5;10.10.1   | 10.9.5;10.10.1;10.11.6
          --order-by v                      | 1.234.567;999;12.345     | 999;12.345;1.234.567
          --order-by v                      | 1.1K;512;0;1,5M          | 0;512;1.1K;1,5M
          --order-by v                      | 9;a;b;c;10;a             | 10;9;a;a;b;c
          --group-by v                      | 9.100.100.100;10.100.100.100 | 10.100.100.100;9.100.100.100
          --group-by v                      | 900K;1G                  | 1G;900K
          --group-by v                      | 9;x;10;x;x               | 10;9;x;x;x
          --group-by v --null a --head 1    | a;b;;a                   | b;;a
          --group-by v:text --null a --head 1 | a;b;;a                 | b;a
          --group-by k --summarize n=count(v) --null a | a;b;NA;c      | 3
          --group-by k --summarize n=sum(v) --null -9  | 1;-9;NaN;2    | 3
          --group-by k --summarize n=max(v:collate=sv) | ä;z           | ä
          --order-by v:collate=de --head 1 --columns k,v | z;ä         | ä
          --order-by v --time-format v=ddMMyy --time-format MMM | 010224;020124 | 020124;010224
          """)
  void readsAsMeant(String options, String values, String expected) throws IOException {
    assertThat(execute("sort", column(values), words(options))).as(() -> said).isZero();
    assertThat(sortedColumn()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          10;X;2;1                                    | v:natural       | 4
          9;n.a.;100;not run;n.a.;not run             | --null n.a.     | 3
          1.9;1.10;1.10.1                             | v:natural       | 3
          25/03/24;26/02/24                           | v=d/M/yy        | 2
          03.04.2024 1:05 PM;04.03.2024 11:05 AM      | M.d.yyyy h:mm a | 2
          03-04-2024T10:15:00.50+01:00                | --time-format   | 2
          1K;2M;1.2B                                  | v:size          | 4
          1;2;-x;4                                    | --null=-x       | 4
          1,234;9,000                                 | --decimal-mark  | 2
          """)
  void everyRemedyWorks(String values, String named, int count) throws IOException {
    assertRemediesWork(column(values), named, count);
  }

  @Test
  void soDoThoseForATypeThatTheSampleMissed() throws IOException {
    Path input = largeColumn(row -> row < 300 || row % 15 < 7 ? "x" + row : "" + row, "1");
    assertRemediesWork(input, "from a sample", 3);
  }

  private void assertRemediesWork(Path input, String named, int count) {
    assertThat(execute("sort", input, words("--order-by v"))).isEqualTo(Cli.FAILED);
    assertThat(said).contains(input + ":", named);

    List<List<String>> remedies = remediesIn(said.strip());
    assertThat(remedies).as(() -> said).hasSize(count);
    for (List<String> remedy : remedies) {
      assertThat(execute("sort", input, remedy)).as("%s: %s", remedy, said).isZero();
    }
  }

  /** Each as whole options. Those that stand side by side are one remedy. */
  private List<List<String>> remediesIn(String message) {
    List<List<String>> remedies = new ArrayList<>();
    int end = 0;
    for (Matcher next = REMEDY.matcher(message); next.find(); end = next.end()) {
      if (next.start() > end + 1) {
        remedies.add(
            new ArrayList<>(
                words("--order-by v" + (next.group(3) == null ? "" : ":" + next.group(3)))));
      }
      List<String> remedy = remedies.get(remedies.size() - 1);
      if (next.group(1) != null) {
        remedy.add(next.group(1) + "=" + next.group(2).replaceAll("'([^']*)'|\\\\(')", "$1$2"));
      }
      if (next.group(4) != null) {
        remedy.add("--rejects=" + folder.resolve("rejects"));
      }
    }
    return remedies;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --order-by v:collate=xx                          | no known locale
          --order-by v --time-format w=MMM                 | 'w'
          --order-by v --time-format MMM --time-format EEE | COLUMN=PATTERN
          """)
  void aWrongOptionIsRefused(String options, String message) throws IOException {
    assertThat(execute("sort", column("a"), words(options))).isEqualTo(Cli.WRONG_USAGE);
    assertThat(said).contains(message);
  }

  /** Over a megabyte, of which the sample sees little, with {@code rare} at the very end. */
  private Path largeColumn(IntFunction<String> usual, String rare) throws IOException {
    String rows =
        Stream.concat(IntStream.range(0, 20_000).mapToObj(usual), Stream.of(rare.split(";", -1)))
            .map(value -> "k".repeat(200) + "\t" + value + "\n")
            .collect(joining());
    return Files.writeString(folder.resolve("in"), "k\tv\n" + rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          NA         | b;a                   | a
          NA         | 1G;900K               | 900K
          NA         | 3/25/2024;12/1/2023   | 12/1/2023
          3/4/2024   | 3/25/2024;1/31/2024   | 1/31/2024
          """)
  void aColumnThatTheSampleLeavesOpenIsSettledByLaterRows(String usual, String rare, String first)
      throws IOException {
    Path input = largeColumn(row -> usual, rare);
    assertThat(
            execute("sort", input, words("--order-by 2 --header --null NA --head 1 --columns 2")))
        .as(() -> said)
        .isZero();
    assertThat(sortedColumn()).isEqualTo(first);
  }

  @Test
  void aCommonMarkerIsJudgedOnAllRows() throws IOException {
    List<String> options = words("--order-by v --head 1 --columns v");
    assertThat(execute("sort", largeColumn(row -> "absent", "9;100"), options))
        .isEqualTo(Cli.FAILED);
    assertThat(said).contains("--null absent");
    Path withThreeTexts = largeColumn(row -> row % 3 == 0 ? "" + row : "absent", "x;y");
    assertThat(execute("sort", withThreeTexts, options)).as(() -> said).isZero();
  }

  @Test
  void aColumnsPatternAndAStatedNullHoldInAJoin() throws IOException {
    Path left =
        Files.writeString(folder.resolve("left"), "k\tt\nä\t25/03/24\nx\t26/03/24\nz\t26/02/24\n");
    Path right =
        Files.writeString(
            folder.resolve("right"),
            "k\tu\tw\nä\t2024-03-01\tA\nx\t2024-01-01\tB\nz\t2024-03-01\tC\n");
    List<String> options = new ArrayList<>(List.of(right.toString(), "-o", output().toString()));
    options.addAll(
        words(
            "--group-by k:collate=sv --order-by t --right-order-by u --time-format t=d/M/yy --null x --columns k,w"));

    assertThat(execute("join", left, options)).as(() -> said).isZero();
    assertThat(Files.readString(output())).isEqualTo("k\tw\nz\t\nä\tA\nx\t\n");
  }

  @Test
  void checkGoesByAllRowsWhereItsSampleMisleads() throws IOException {
    Path input = largeColumn(row -> (row < 9_500 ? "" : "x") + row, "y");
    assertThat(execute("sort", input, words("--order-by v:text"))).isZero();
    assertThat(execute("check", output(), words("--order-by v"))).as(() -> said).isZero();
    assertThat(said).contains("as text instead");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --order-by v --head 2                    | 9;10;a;b;c
          --order-by v --head 3                    | 9;10;a;b;c
          --order-by v:desc --tail 3 --ties        | 9;10;a;b;c;;
          --order-by v --tail 3                    | 1;NA;2
          --order-by v --head 2                    | 1/2/2024;2/1/2024;3/25/2024
          --order-by v:time --head 2               | 1/2/2024;2/1/2024;3/25/2024
          --order-by v --head 2                    | 1.10;1.9;2.0.1;2.0.2;2.0.3
          --group-by v --head 1                    | 9;10;a;a;a
          --order-by v --distinct                  | 8;9;10;11;a;a;a;b;c
          """)
  void checkAcceptsWhatSortWrote(String options, String values) throws IOException {
    assertThat(execute("sort", column(values), words(options))).as(() -> said).isZero();
    assertThat(execute("check", output(), words(options))).as(() -> said).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --order-by v --head 3        | 10;9
          --order-by v --head 2        | 9;8
          --order-by v:number --head 2 | 10;9
          --order-by v --distinct      | 10;9
          --group-by v --head 1        | 10;9
          --order-by v --tail 3        | 1;NA
          """)
  void checkRefusesWhatNoSortWrites(String options, String values) throws IOException {
    assertThat(execute("check", column(values), words(options))).isEqualTo(Cli.FAILED);
    assertThat(said).contains(":3: out of order");
  }
}
