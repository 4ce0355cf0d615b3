package dev.secsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.secsort.error.SortException;
import dev.secsort.internal.beam.files.Driver;
import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import dev.secsort.testing.Pipelines;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.runners.direct.DirectOptions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Temporary files are damaged as a phase begins. The run must notice, and leave no trace. */
class DamagedScratchTest {
  @TempDir Path folder;
  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource({
    "READING, spill, true, damaged|truncated",
    "READING, spill, false, damaged",
    "SORTING, spill, true, truncated",
    "SORTING, spill, false, damaged",
    "WRITING, piece, true, truncated",
    "WRITING, piece, false, damaged"
  })
  void isNoticed(JobListener.Phase phase, String kind, boolean truncate, String cause)
      throws IOException {
    Path input = folder.resolve("in");
    Files.write(input, IntStream.range(0, 100_000).mapToObj(row -> row % 97 + "\t" + row).toList());
    // Only a compressed file is joined from pieces that all still exist when writing begins.
    Path output = Files.writeString(folder.resolve("out.gz"), "earlier");
    JobOptions job =
        JobOptions.builder()
            .inputs(List.of(input.toString()))
            .collect("2")
            .output(output.toString())
            .tempDir(scratch.toString())
            .memory(1 << 20)
            .build();
    Tuning small = new Tuning(250_000, 250_000, 4000, Long.MAX_VALUE, Long.MAX_VALUE);
    JobListener vandal =
        new JobListener() {
          private boolean done;

          @Override
          public void note(String message) {}

          @Override
          public synchronized void advance(Phase now, double share) {
            done = done || (now == phase && damage(kind, truncate));
          }
        };
    DirectOptions oneThread = Pipelines.direct().as(DirectOptions.class);
    oneThread.setTargetParallelism(1);

    assertThatThrownBy(() -> Driver.run(job, small, oneThread, vandal))
        .isInstanceOf(SortException.class)
        .hasMessageFindingMatch("the temporary file .* is (" + cause + ")");
    assertThat(output).hasContent("earlier");
    assertThat(Pipelines.list(folder)).containsExactly("in", "out.gz");
    assertThat(scratch).isEmptyDirectory();
  }

  /** Says whether there was a file to damage yet. */
  private boolean damage(String kind, boolean truncate) {
    try (Stream<Path> all = Files.walk(scratch)) {
      List<Path> files =
          all.filter(file -> file.getFileName().toString().startsWith(kind))
              .filter(file -> file.toFile().length() > 0)
              .toList();
      for (Path file : files) {
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, truncate ? Arrays.copyOf(bytes, bytes.length / 2) : bytes);
      }
      return !files.isEmpty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
