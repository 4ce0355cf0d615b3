package dev.secsort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.testing.Pipelines;
import dev.secsort.testing.RandomJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded jobs against the oracle, with tiny splits, ranges and pages, and forced spills. */
class SortFilesPropertyTest {
  @TempDir Path folder;
  @TempDir Path scratch;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("seeds", 80));
  }

  @AfterEach
  void nothingIsLeftBehind() throws IOException {
    assertThat(scratch).isEmptyDirectory();
    assertThat(Pipelines.list(folder)).noneMatch(name -> name.startsWith("."));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithTheOracle(long seed) throws IOException {
    check(seed, Pipelines.direct());
  }

  @ParameterizedTest
  @ValueSource(longs = {100, 101, 102, 103, 104, 105, 106, 107})
  void agreesWithTheOracleOnSpark(long seed) throws IOException {
    check(seed, Pipelines.spark("SparkRunner"));
  }

  private void check(long seed, PipelineOptions options) throws IOException {
    RandomJob job = new RandomJob(seed, folder);
    boolean asParts = seed % 4 == 0;
    Path output = folder.resolve("out");
    job.options().tempDir(scratch.toString()).output(output + (asParts ? "/" : ""));

    job.runAndCheckCounts(options);

    if (asParts) {
      assertWholeGroupsInOrder(job, output);
    } else {
      assertThat(Files.readString(output)).isEqualTo(job.expected());
    }
  }

  private static void assertWholeGroupsInOrder(RandomJob job, Path output) throws IOException {
    List<String> names = Pipelines.list(output);
    assertThat(names.get(0)).isEqualTo("_SUCCESS");
    Iterator<String> groups = job.expectedGroups().iterator();
    for (int part = 0; part < names.size() - 1; part++) {
      String actual = Files.readString(output.resolve("part-%05d".formatted(part)));
      StringBuilder expected = new StringBuilder(job.expectedHeader());
      while (expected.length() < actual.length()) {
        expected.append(groups.next());
      }
      assertThat(actual).isEqualTo(expected.toString());
    }
    assertThat(groups).isExhausted();
  }
}
