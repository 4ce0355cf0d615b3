package dev.secsort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.job.SortSummary;
import dev.secsort.testing.Pipelines;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Scratch space stays within three times the input and 20 bytes a row, also where one task gets all
 * the rows.
 */
class ScratchSpaceTest {
  @TempDir Path folder;
  @TempDir Path scratch;

  @Test
  void keysWithALongSharedPrefix() throws IOException {
    String prefix = "p".repeat(1000);
    assertSmall(4000, row -> prefix + row * 7919 % 4001 + "\t" + row, job -> job);
  }

  @Test
  void oneGroupOfDistinctRows() throws IOException {
    assertSmall(
        100_000, row -> "a\t" + row * 7919 + "\tand some more words", job -> job.withGroupBy("1"));
  }

  private void assertSmall(int rows, IntFunction<String> row, UnaryOperator<SortFiles> keys)
      throws IOException {
    Path input = Files.write(folder.resolve("in"), IntStream.range(0, rows).mapToObj(row).toList());
    SortFiles job =
        SortFiles.from(input.toString())
            .withDistinct()
            .withMemoryBytes(1 << 20)
            .withTempDir(scratch.toString())
            .to(folder + "/out");
    CompletableFuture<SortSummary> run =
        CompletableFuture.supplyAsync(() -> keys.apply(job).run(Pipelines.direct()));
    long peak = 0;
    while (!run.isDone()) {
      peak = Math.max(peak, sizeOf(scratch.toFile()));
    }

    assertThat(run.join().rowsWritten()).isEqualTo(rows);
    assertThat(run.join().bytesSpilled()).isGreaterThan(3 * Files.size(input));
    assertThat(peak).isLessThan(3 * Files.size(input) + 20L * rows);
  }

  /** Unlike a walk, this takes a file that has just gone for empty. */
  private static long sizeOf(File file) {
    File[] children = file.listFiles();
    return children == null
        ? file.length()
        : Arrays.stream(children).mapToLong(ScratchSpaceTest::sizeOf).sum();
  }
}
