package dev.secsort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.testing.Pipelines;
import dev.secsort.testing.RandomComputation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded functions and joins against the naive answer, over groups that are cut many times. */
class ComputationPropertyTest {
  @TempDir Path folder;
  @TempDir Path scratch;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("seeds", 60));
  }

  @AfterEach
  void nothingIsLeftBehind() {
    assertThat(scratch).isEmptyDirectory();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithTheOracle(long seed) throws IOException {
    new RandomComputation(seed, folder).check(Pipelines.direct(), scratch);
  }

  @ParameterizedTest
  @ValueSource(longs = {201, 202, 203, 204})
  void agreesWithTheOracleOnSpark(long seed) throws IOException {
    new RandomComputation(seed, folder).check(Pipelines.spark("SparkRunner"), scratch);
  }
}
