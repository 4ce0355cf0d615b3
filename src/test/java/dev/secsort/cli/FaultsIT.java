package dev.secsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.job.JobListener;
import dev.secsort.testing.Pipelines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Signals, full disks and closed pipes, on real processes. */
@Tag("slow")
@Timeout(120)
class FaultsIT {
  @TempDir Path folder;
  @TempDir Path scratch;
  private Shell shell;

  @BeforeEach
  void writeFiles() throws IOException {
    shell = new Shell(folder, scratch);
    Files.write(
        folder.resolve("in"),
        IntStream.range(0, 300_000).mapToObj(row -> row % 997 + "\t" + row).toList());
    Files.writeString(folder.resolve("out"), "earlier");
  }

  @AfterEach
  void theEarlierOutputIsUntouchedAndNothingIsLeft() throws IOException {
    // The size first, since a diff against a whole result would take minutes.
    assertThat(folder.resolve("out")).hasSize(7).hasContent("earlier");
    assertThat(Pipelines.list(folder)).containsExactly("in", "out");
    assertThat(scratch).isEmptyDirectory();
  }

  private Shell.Result signal(Process process, String name) throws IOException {
    shell.run("kill -" + name + " " + process.pid());
    return Shell.finish(process);
  }

  private Process pauseIn(JobListener.Phase phase) throws IOException {
    Path lib = Shell.HOME.resolve("lib");
    String classPath =
        lib + "/secsort.jar:" + lib + "/core/*:" + Shell.HOME.resolveSibling("test-classes");
    Process process =
        shell.start("exec java -cp '" + classPath + "' " + PausedJob.class.getName() + " " + phase);
    assertThat(new String(process.getInputStream().readNBytes(6), UTF_8)).isEqualTo("paused");
    return process;
  }

  @ParameterizedTest
  @CsvSource({
    "READING, INT",
    "READING, TERM",
    "SORTING, INT",
    "SORTING, TERM",
    "WRITING, INT",
    "WRITING, TERM"
  })
  void aSignalClearsUp(JobListener.Phase phase, String name) throws IOException {
    assertThat(signal(pauseIn(phase), name).status()).isEqualTo(name.equals("INT") ? 130 : 143);
  }

  @ParameterizedTest
  @EnumSource
  void theNextRunClearsAKilledRunButNotALiveOne(JobListener.Phase phase) throws IOException {
    Process process = pauseIn(phase);
    List<String> live = Pipelines.list(scratch);

    assertThat(shell.run("secsort sort in -o /dev/null").status()).isZero();
    assertThat(Pipelines.list(scratch)).hasSize(1).isEqualTo(live);
    signal(process, "KILL");
    assertThat(Pipelines.list(scratch)).isEqualTo(live);
    assertThat(shell.run("secsort sort in -o /dev/null").status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "TERM"})
  void theCommandNamesTheSignal(String name) throws Exception {
    Process process = shell.start("exec secsort sort -o out");
    Files.copy(folder.resolve("in"), process.getOutputStream());
    Shell.await(scratch, "input");

    Shell.Result result = signal(process, name);

    assertThat(result.status()).isGreaterThan(128);
    assertThat(result.err()).contains("SIG" + name);
  }

  /** A limit on file size fails a write as a full disk does, and needs no privilege. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          300  | - <in                                              | input-
          300  | in                                                 | spill-
          2500 | in                                                 | write out
          6000 | in --collect 2 --separator ......................  | write out
          2500 | in --group-by 1 --order-by 2:time --rejects refused | rejects-
          """)
  void aFailedWriteIsNamed(int kilobytes, String arguments, String file) throws IOException {
    assertThat(shell.run("secsort --version").status()).isZero();

    Shell.Result result =
        shell.run("ulimit -f " + kilobytes + "; secsort sort -o out " + arguments);

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains(file, "File too large");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-o /dev/full", ">/dev/full"})
  void aFullDeviceIsNamed(String output) throws IOException {
    Shell.Result result = shell.run("secsort sort in " + output);

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("No space left on device");
  }

  @Test
  void aClosedPipeEndsQuietly() throws IOException {
    assertThat(shell.run("set -o pipefail; secsort sort in --quiet | head -n 1"))
        .isEqualTo(new Shell.Result(0, "0\t0\n", ""));
  }

  @Test
  void aClosedPipeOfRejectsFailsTheRun() throws IOException {
    Shell.Result result =
        shell.run(
            "set -o pipefail; (echo '1\t10:00'; cat in) | secsort sort --order-by 2:time --rejects - -o out | head -n 1");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("cannot write standard output: Broken pipe");
  }

  @Test
  void aClosedPipeDoesNotSkipLaterJobs() throws IOException {
    Shell.Result result =
        shell.run(
            """
            set -e -o pipefail
            echo 'jobs: {a: {input: in}, b: {input: in, output: later}}' > jobs
            secsort run a b --file jobs --quiet | head -n 1
            wc -l < later
            rm jobs later
            """);

    assertThat(result).isEqualTo(new Shell.Result(0, "0\t0\n300000\n", ""));
  }

  @Test
  void statisticsThatCannotBeWrittenFailBeforeTheOutputIsReplaced() throws IOException {
    Shell.Result result = shell.run("secsort sort in -o out --stats /dev/full");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("cannot write /dev/full: No space left on device");
  }

  @Test
  void anEndlessLineIsRefused() throws IOException {
    Shell.Result result = shell.run("tr '\\0' x </dev/zero | secsort sort -o out --memory 32m");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("<stdin>:1:", "16 MiB");
  }
}
