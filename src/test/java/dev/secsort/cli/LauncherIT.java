package dev.secsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the JVM is started with: the user's descriptors, and the user's options. */
@Tag("slow")
@Timeout(180)
class LauncherIT {
  private static final String SORTED = "k\t1\nk\t2\n";

  @TempDir Path folder;
  @TempDir Path scratch;
  private Shell shell;

  @BeforeEach
  void writeInput() throws IOException {
    shell = new Shell(folder, scratch);
    Files.writeString(folder.resolve("in"), "k\t2\nk\t1\n");
  }

  @AfterEach
  void nothingIsLeft() throws IOException {
    Files.deleteIfExists(folder.resolve("link")); // JUnit would warn that it leads outside.
    assertThat(scratch).isEmptyDirectory();
  }

  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @ValueSource(strings = {"direct", "spark"})
  void everyPathMayBeADescriptor(String runner) throws IOException {
    Shell.Result result =
        shell.run(
            """
            set -e
            echo earlier > stats
            ln -s /dev/fd/8 link
            printf 'k\\t4\\n' > more
            printf 'k\\t3\\n' | secsort run a --runner %s --quiet \\
              --file <(echo "jobs: {a: {input: [/dev/fd/7, /dev/stdin, '$PWD/lin?'], order-by: '2:number'}}") \\
              -o >(cat) --rejects /proc/self/fd/5 --stats /dev/fd/6 \\
              5>rejects 6>>stats 7< <(cat in; printf 'k\\tx\\n') 8<more
            """
                .formatted(runner));

    assertThat(result).isEqualTo(new Shell.Result(0, SORTED + "k\t3\nk\t4\n", ""));
    assertThat(folder.resolve("rejects")).content().contains("/dev/fd/7,3,");
    assertThat(folder.resolve("stats")).content().startsWith("earlier\n{");
  }

  /** Nothing here writes: if the guard failed, that would damage the JDK or the build. */
  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @ValueSource(
      strings = {
        "sort /dev/fd/3",
        "sort /dev/fd/4 --runner spark",
        "sort /proc/thread-self/fd/4",
        "sort link",
        "sort 'lin?'",
        "check links",
        "sort '/dev/fd/[3-9]'",
        "check /dev/fd",
        "sort /dev/stdin <&-",
        "run --file /dev/fd/4",
        "sort absent -o /dev/fd/4",
        "sort absent --rejects /dev/fd/4",
        "sort absent --stats /dev/stdout >&-"
      })
  void aDescriptorThatTheUserDidNotOpenIsRefused(String arguments) throws IOException {
    Shell.Result result =
        shell.run("mkdir links; ln -s /dev/fd/4 link; cp -P link links; secsort " + arguments);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("not a descriptor that was passed to secsort");
  }

  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @ValueSource(strings = {"<&-", "in >&-"})
  void aClosedStandardStreamIsAnError(String arguments) throws IOException {
    Shell.Result result = shell.run("secsort sort " + arguments);

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("Bad file descriptor");
  }

  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @ValueSource(
      strings = {
        "SECSORT_JAVA_OPTS=-Xmx100m",
        "JAVA_TOOL_OPTIONS=-XX:+UseG1GC",
        "JDK_JAVA_OPTIONS='-XX:+UseParallelGC -XX:MaxHeapSize=100m'"
      })
  void theUsersHeapAndCollectorWin(String setting) throws IOException {
    Shell.Result result = shell.run(setting + " secsort sort in --quiet");

    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out()).isEqualTo(SORTED);
  }

  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SECSORT_JAVA_OPTS='-Xms2g -Xmx1g'          | Initial heap size
          JAVA_TOOL_OPTIONS=-Xmx1k                   | Too small maximum heap
          SECSORT_JAVA_OPTS=-agentlib:absent         | Could not find agent library
          ulimit -v 500000;                          | Could not
          SECSORT_JAVA_OPTS=-Djava.io.tmpdir=in/temp | cannot write in in/temp: Not a directory
          """)
  void aJvmThatCannotWorkSaysWhy(String setting, String reason) throws IOException {
    Shell.Result result = shell.run(setting + " secsort sort in");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains(reason).doesNotContain("signal");
  }

  @Test
  void aLibraryThatCannotBeLoadedIsNotTakenForASignal() throws IOException {
    // As if java.io.tmpdir were mounted noexec.
    Shell.Result result =
        shell.run("SECSORT_JAVA_OPTS=-Dorg.xerial.snappy.use.systemlib=true secsort sort in");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("-Djava.io.tmpdir=DIR").doesNotContain("signal");
  }

  @Test
  void aRelaunchedJobClearsUpAfterASignal() throws Exception {
    Process process = shell.start("exec secsort sort /dev/fd/7 -o out --runner spark 7<&0");
    process.getOutputStream().write("k\t1\n".repeat(1000).getBytes(UTF_8));
    process.getOutputStream().flush();
    Shell.await(scratch, "input");

    shell.run("kill -TERM " + process.pid());

    Shell.Result result = Shell.finish(process);
    assertThat(result.status()).isEqualTo(143);
    assertThat(result.err()).containsOnlyOnce("SIGTERM");
  }
}
