package dev.secsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.job.JobOptions;
import dev.secsort.testing.Pipelines;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The edges of functions and joins that the random jobs do not reach. In the tables, a semicolon
 * ends a line, {@code >} is a tab, and {@code L} and {@code R} are the two inputs.
 */
class ComputingTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream said = new ByteArrayOutputStream();

  private static String text(String table) {
    return table == null ? "" : table.replace(';', '\n').replace('>', '\t');
  }

  private int execute(String command, String left, String right) throws IOException {
    Files.writeString(folder.resolve("L"), text(left));
    Files.writeString(folder.resolve("R"), text(right));
    PrintStream stream = new PrintStream(said, true, UTF_8);
    return new Cli(stream, stream)
        .execute(
            Stream.of((command + " -o O").split(" ", -1))
                .map(word -> word.matches("[LROB]") ? folder.resolve(word).toString() : word)
                .toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sort L --group-by g --add n=count()                   | g,a,b;k,1,2;k,3;k,4,5,; |  | g,a,b,n;k,1,2,3;k,3,,3;k,4,5,3;
          sort L --add r=rank() --columns r,1                   | k>2;k>1;                |  | 1>k;2>k;
          sort L --no-header --add s=running_sum(2) --template {1}={s} | k>2;k>1;         |  | k=1;k=3;
          sort L --summarize m=median(3)                        | k>1>9;k>2>5;k>3>6;      |  | k>6;
          sort L --order-by v --summarize n=count(*) --summarize v=SUM(v) | g,v;a,1;b,2;  |  | n,v;2,3;
          sort L --group-by g --summarize s=sum(v)              | g>v;k>$1,000.50;k>(2);k>5%;k>1e2; | | g>s;k>1098.55;
          sort L --group-by g --summarize s=sum(v) --summarize m=max(v) | g,v;k,NA;k,;    |  | g,s,m;k,,;
          sort L --group-by g --summarize s=mean(v)             | g,v;k,"1,5";k,2;        |  | g,s;k,"1,75";
          sort L --group-by g --summarize s=sum(v) --distinct   | g,id,v;k,1,5;k,2,5;k,1,5; | | g,s;k,10;
          sort L --group-by g --summarize l=list(v) --separator + | g>v;k>b;k>a+;         |  | g>l;k>b+"a+";
          sort L --group-by g --summarize s=sum(v) --rejects B  | g,v;k,1;k,x;k,inf;k,1e1000;k,2; | | g,s;k,3;
          sort L --group-by g --add s=streak(v:number)          | g,v;k,7;k,7.0;k,8;      |  | g,v,s;k,7,1;k,7.0,1;k,8,2;
          sort L --group-by g --order-by t --add s=session(1h)  | g,t;                    |  | g,t,s;
          sort L --group-by g --add s=sum(v)                    |                         |  |
          join L R --group-by k                                 | k>v;a>1;  | k,w;a,"x>y";   | k>v>w;a>1>"x>y";
          join L R --group-by k --distinct                      | k,v;a,1;  | k,w;a,x;a,x;   | k,v,w;a,1,x;
          join L R --group-by k                                 | k,v;a,1;  | k,w,x;a,5;     | k,v,w,x;a,1,5,;
          join L R --group-by k                                 | k,v;a,1;  | k,w;           | k,v,w;a,1,;
          join L R --group-by k                                 | k,v;a,1;  |                | k,v;a,1;
          join L R --group-by k                                 | k,v,v_right;a,1,2; | k,v;a,3; | k,v,v_right,v_right_right;a,1,2,3;
          join L R --group-by k --right-group-by 2              | k,v;a,1;  | 5>a;6>b;       | k,v,1;a,1,5;
          join L R --group-by k:number                          | k,v;7,1;  | k,w;007,x;     | k,v,w;7,1,x;
          join L R --group-by k                                 | k,v;10,1;9,2; | k,w;x,0;y,0;z,0;9,n; | k,v,w;10,1,;9,2,n;
          join L R --order-by t                                 | t,v;2024-03-26,1; | t>w;25.03.2024>x; | t,v,w;2024-03-26,1,x;
          join L R --order-by t --direction forward             | t,v;b,1;  | t,w;a,x;c,y;   | t,v,w;b,1,y;
          """)
  void gives(String command, String left, String right, String expected) throws IOException {
    assertThat(execute(command, left, right)).as(said.toString(UTF_8)).isEqualTo(Cli.DONE);
    assertThat(Files.readString(folder.resolve("O"))).isEqualTo(text(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          sort L --add rank()                              | 2 | write NAME=FUNCTION
          sort L --add a=lag(v,0)                          | 2 | from 1 to 10,000, not '0'
          sort L --add a=lag(v,10001)                      | 2 | from 1 to 10,000, not '10001'
          sort L --add a=moving_mean(v)                    | 2 | write moving_mean(c,n)
          sort L --add a=percentile(v,101)                 | 2 | from 0 to 100, not '101'
          sort L --add a=list(v)                           | 2 | only with --summarize
          sort L --summarize a=rank()                      | 2 | only with --add
          sort L --add a=sum(v:text)                       | 2 | needs numbers, not text
          sort L --add a=min(v:desc)                       | 2 | no direction
          sort L --add a=sum(nope)                         | 2 | no column 'nope'
          sort L --header --add a=count() --add a=rank()            | 2 | already a column 'a'
          sort L --add a=diff(v) --add b=sum(a)            | 2 | no function can read it
          sort L --group-by g --summarize g=count()        | 2 | already a column 'g'
          sort L --summarize a=count() --collect v         | 2 | --summarize cannot be used
          sort L --ties                                    | 2 | --ties needs --head or --tail
          sort L --group-by g --add a=session(5)           | 2 | needs --order-by
          sort L --order-by v --add a=session(soon)        | 2 | 'soon' is no gap
          sort L --order-by v --add a=session(5m)          | 2 | as a plain number
          sort L --order-by t --add a=session(5)           | 2 | give the gap a unit
          sort L --order-by v:text --add a=median(v)       | 2 | first order key, as number
          sort L --add a=diff(g)                           | 1 | L:2: --add 'a=diff(g)' needs numbers or times
          sort L --add a=sum(t)                            | 1 | L:2: '2024-01-01' in column 't' is not a number
          sort L --add a=lag(g:number)                     | 1 | L:2: 'k' in column 'g' is not a number
          sort L --add a=sum(far)                          | 1 | L:3: 'inf' in column 'far' cannot be computed with
          sort L --add a=sum(big)                          | 1 | a value of 'a' has over 1,000 digits
          sort R --group-by g --add a=count()              | 1 | R:4: the row has 3 fields
          join L --group-by g                              | 2 | two inputs
          join L L                                         | 2 | needs --group-by
          join L L --group-by g --within 5                 | 2 | need --order-by
          join L L --order-by v,t                          | 2 | one --order-by key
          join L L --order-by v --direction up             | 2 | backward, forward or nearest
          join L L --group-by g --right-group-by g,v       | 2 | has 2 keys
          join L L --group-by v:text --right-group-by v:number | 2 | one type and one order
          join L L --order-by g --direction nearest        | 1 | needs numbers or times
          join L L --group-by g --columns nope             | 2 | The join adds 'v_right'
          join L R --group-by g                            | 1 | R:4: the row has 3 fields
          """)
  void refuses(String command, int status, String message) throws IOException {
    String left = "g,v,t,far,big;k,1,2024-01-01,1,1e900;k,1,2024-01-02,inf,1e-900;";
    assertThat(execute(command, left, "g,w;a,1;b,2;c,3,4;d,5;"))
        .as(said.toString(UTF_8))
        .isEqualTo(status);
    assertThat(said.toString(UTF_8)).contains(message);
    assertThat(folder.resolve("O")).doesNotExist();
  }

  @Test
  void aLookUpNamesTheTrueLinesOfTwoRowsInDifferentSplits() throws IOException {
    Path left = Files.writeString(folder.resolve("L"), "k,v\nk5,1\n");
    List<String> rows =
        IntStream.range(0, 300).mapToObj(row -> row == 0 ? "k,w" : "k" + row % 290 + ",x").toList();
    Path right = Files.write(folder.resolve("R"), rows);
    JobOptions job =
        JobOptions.builder()
            .inputs(List.of(left.toString()))
            .join(right.toString())
            .groupBy(List.of("k"))
            .output(folder + "/O")
            .build();

    assertThatThrownBy(
            () -> Pipelines.run(job, new Tuning(200, 50, 50, 50, 50), Pipelines.direct()))
        .hasMessageStartingWith(right + ":2 and " + right + ":292 have the same key");
  }

  @Test
  void aJobFileTakesAnotherInputAndVariablesInItsPaths() throws IOException {
    Files.writeString(folder.resolve("in-7.csv"), "k,v\na,1\na,2\n");
    Files.writeString(folder.resolve("other.csv"), "k,v\na,5\n");
    Files.writeString(folder.resolve("${DAY}.csv"), "k,w\na,x\n");
    Path jobs =
        Files.writeString(
            folder.resolve("jobs.yaml"),
            """
            jobs:
              daily:
                input: in-${DAY}.csv
                join: $${DAY}.csv
                group-by: k
                summarize:
                  total: sum(v)
                  w: first(w)
              unused:
                input: ${UNSET}
            """);
    String run = "run daily --file " + jobs;

    assertThat(execute(run, "", "")).isEqualTo(Cli.WRONG_USAGE);
    assertThat(said.toString(UTF_8)).contains("'in-${DAY}.csv' needs --set DAY=VALUE");
    assertThat(execute(run + " --set DAY=", "", "")).isEqualTo(Cli.WRONG_USAGE);
    assertThat(execute(run + " --set DAY=7", "", "")).isEqualTo(Cli.DONE);
    assertThat(folder.resolve("O")).hasContent("k,total,w\na,3,x\n");
    assertThat(execute(run + " --input " + folder.resolve("other.csv"), "", ""))
        .isEqualTo(Cli.DONE);
    assertThat(folder.resolve("O")).hasContent("k,total,w\na,5,x\n");
  }
}
