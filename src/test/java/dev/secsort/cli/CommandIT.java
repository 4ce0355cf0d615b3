package dev.secsort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandIT {
  @TempDir Path folder;
  @TempDir Path scratch;

  private Shell.Result run(String script) throws IOException {
    Path file = Files.writeString(scratch.resolve("script"), script);
    return new Shell(folder, scratch).run("bash -e " + file);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          months          | year>month;2013>05,12;2014>03,09,11;2015>01,07;
          months-on-spark | year>month;2013>05,12;2014>03,09,11;2015>01,07;
          scores          | apple>-2;apple>3;apple>25;fig>99;fig>100;pear>8;pear>10;
          readings        | (2020,2,5);(2020,2,31);(2020,12,4);(2021,3,-6);(2021,3,17);(2021,10,9);
          """)
  void theExampleJobsRun(String job, String expected) throws IOException {
    assertJobGives(Path.of("pipelines.yaml"), job, expected);
  }

  /** The job file of release 0.1.0 must go on working as it is, so never edit that copy. */
  @Test
  void theFirstReleasesJobFileRuns() throws IOException {
    Path jobs = Path.of("src/test/resources/job-file-0.1.0/pipelines.yaml");

    assertJobGives(
        jobs,
        "months scores readings",
        "year>month;2013>05,12;2014>03,09,11;2015>01,07;"
            + "apple>-2;apple>3;apple>25;fig>99;fig>100;pear>8;pear>10;"
            + "(2020,2,5);(2020,2,31);(2020,12,4);(2021,3,-6);(2021,3,17);(2021,10,9);");
    assertJobGives(jobs, "", "months;scores;readings;months-on-spark;months-on-dataflow;");
  }

  private void assertJobGives(Path file, String jobs, String expected) throws IOException {
    assertThat(run("secsort run " + jobs + " --quiet --file '" + file.toAbsolutePath() + "'"))
        .isEqualTo(new Shell.Result(0, expected.replace('>', '\t').replace(';', '\n'), ""));
  }

  @Test
  void aJoinRunsOnSpark() throws IOException {
    Shell.Result result =
        run(
            """
            printf 'k,t\\na,5\\na,1\\n' > left.csv
            printf 'k,t,v\\na,2,x\\n' > right.csv
            secsort join left.csv right.csv --group-by k --order-by t --runner spark --quiet
            """);

    assertThat(result).isEqualTo(new Shell.Result(0, "k,t,v\na,1,\na,5,x\n", ""));
  }

  @Test
  void oddNamesWorkInThePosixLocale() throws IOException {
    Shell.Result result =
        run(
            """
            printf '年\\t月\\n2\\t1\\n1\\t1\\n' > '数据 [1].tsv'
            LC_ALL=POSIX secsort sort '数据 [1].tsv' --order-by 年 -o '结果 {a}.tsv' --quiet
            tail -n 2 '结果 {a}.tsv'
            rm ./*.tsv
            """);

    assertThat(result).isEqualTo(new Shell.Result(0, "1\t1\n2\t1\n", ""));
  }

  @Test
  void manyThreadsDoNotAllHoldLongRowsAtOnce() throws IOException {
    List<String> rows =
        IntStream.range(0, 24)
            .mapToObj(row -> "k" + (char) ('a' + row) + "\t" + "x".repeat(6 << 20))
            .toList();
    Files.write(folder.resolve("expected"), rows);

    Shell.Result result =
        run(
            """
            tac expected > in
            export SECSORT_JAVA_OPTS=-Xmx220m
            secsort sort in --no-header --distinct -o out --quiet -- --targetParallelism=8
            cmp expected out
            """);

    assertThat(result).isEqualTo(new Shell.Result(0, "", ""));
  }

  @Test
  void statisticsAreJson() throws IOException {
    JsonNode stats =
        new ObjectMapper()
            .readTree(
                run("printf 'a\\t1\\na\\t2\\nb\\t3\\n' | secsort sort --head 1 -o out --stats -")
                    .out());

    assertThat(
            Stream.of(
                    "rowsRead",
                    "rowsWritten",
                    "rowsRejected",
                    "rowsDropped",
                    "groups",
                    "largestGroup")
                .map(name -> stats.get(name).asInt()))
        .containsExactly(3, 2, 0, 1, 2, 1);
  }

  @Test
  void messagesCannotSteerATerminal() throws IOException {
    Shell.Result result =
        run("printf 'a\\t\\033[2J\\n' | secsort sort --group-by 1 --order-by 2:number --no-header");

    assertThat(result.err()).contains("<stdin>:1: '\\u001b[2J'").doesNotContain("\033");
  }

  @Test
  void completionOffersTheOptions() throws IOException {
    Shell.Result result =
        run(
            """
            set +e
            source <(secsort completion)
            COMP_WORDS=(secsort sort --gro) COMP_CWORD=2 COMP_LINE='secsort sort --gro'
            _complete_secsort
            echo "${COMPREPLY[@]}"
            """);

    assertThat(result.out()).isEqualTo("--group-by\n");
  }

  @Test
  void oneGroupManyTimesLargerThanTheHeapIsJoinedAndComputedOver() throws IOException {
    Shell.Result result =
        run(
            """
            seq 3000000 -1 1 | sed 's/^/key\\t/' > left
            seq 2 2 3000000 | sed -E 's/.*/key\\t&\\tr&/' > right
            SECSORT_JAVA_OPTS='-Xmx64m' secsort join left right --group-by 1 --order-by 2 --memory 16m --quiet \\
              --add 's=running_sum(2)' --add 'm=median(2)' --add 'l=lag(3,10000)' --tail 2
            """);
    assertThat(result.out())
        .as(result.err())
        .isEqualTo(
            """
            key\t2999999\tr2999998\t4499998500000\t1500000.5\tr2989998
            key\t3000000\tr3000000\t4500001500000\t1500000.5\tr2990000
            """);
  }

  @Test
  void oneGroupManyTimesLargerThanTheHeapIsCollected() throws IOException {
    Shell.Result result =
        run(
            """
            seq 12000000 -1 1 | sed 's/^/key\\t/' > in
            SECSORT_JAVA_OPTS='-Xms64m -Xmx64m -Xmn16m' secsort sort in --collect 2 --memory 16m --quiet |
              cmp - <(printf 'key\\t'; seq -s, 12000000)
            """);

    assertThat(result).isEqualTo(new Shell.Result(0, "", ""));
  }
}
