package dev.secsort;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import dev.secsort.testing.Pipelines;
import dev.secsort.testing.ValueShapes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Rows are made as values, written to files in a random dialect with all that may surround them,
 * and read in tiny splits. The output must be the same values, sorted.
 */
class InputLayoutPropertyTest {
  private static final List<String> NAMES = List.of("key", "n", "text");

  @TempDir Path folder;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("seeds", 24));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void givesBackTheValues(long seed) throws IOException {
    check(seed, Pipelines.direct());
  }

  @ParameterizedTest
  @ValueSource(longs = {100, 101})
  void givesBackTheValuesOnSpark(long seed) throws IOException {
    check(seed, Pipelines.spark("SparkRunner"));
  }

  private record Style(String delimiter, String quote, @Nullable String escape) {
    String field(String value) {
      if (value.matches("[a-z0-9]*")) {
        return value;
      }
      String text = escape == null ? value : value.replace(escape, escape + escape);
      return quote + text.replace(quote, (escape == null ? quote : escape) + quote) + quote;
    }

    String line(List<String> values, List<Integer> columns) {
      return columns.stream().map(column -> field(values.get(column))).collect(joining(delimiter));
    }
  }

  private void check(long seed, PipelineOptions options) throws IOException {
    Random random = new Random(seed * 7919);
    Style style =
        new Style(
            ValueShapes.pick(random, List.of(",", "::", "\t", "\u0001")),
            ValueShapes.pick(random, List.of("\"", "'")),
            random.nextBoolean() ? "\\" : null);
    List<List<String>> rows = new ArrayList<>();
    List<String> inputs = new ArrayList<>();
    long dropped = 0;
    for (int file = 0; file < 3; file++) {
      List<Integer> columns = new ArrayList<>(List.of(0, 1, 2));
      if (file > 0) {
        Collections.shuffle(columns, random);
      }
      if (file == 2) {
        columns.remove(Integer.valueOf(2));
      }
      List<String> lines =
          new ArrayList<>(
              List.of("Title " + style.quote, "% top " + file, style.line(NAMES, columns)));
      for (int count = random.nextInt(60); count > 0; count--) {
        String mark = random.nextInt(9) == 0 ? "\uFEFF" : "";
        if (random.nextInt(6) == 0) {
          lines.add(
              mark + (random.nextBoolean() ? lines.get(2) : "% a" + style.delimiter + style.quote));
          dropped++;
        } else {
          rows.add(
              List.of(
                  "k" + random.nextInt(4), "" + random.nextInt(9), file == 2 ? "" : text(random)));
          lines.add(mark + style.line(rows.get(rows.size() - 1), columns));
        }
      }
      String text = String.join(random.nextBoolean() ? "\n" : "\r\n", lines);
      inputs.add(Files.writeString(folder.resolve("in" + file), text).toString());
    }
    boolean converts = seed % 2 == 0;
    JobOptions job =
        JobOptions.builder()
            .inputs(inputs)
            .groupBy(List.of("key"))
            .orderBy(List.of("n"))
            .delimiter(style.delimiter)
            .quote(style.quote)
            .escape(style.escape)
            .comment("%")
            .union(true)
            .outputDelimiter(converts ? "|" : null)
            .output(folder + "/out")
            .build();
    Tuning tiny = new Tuning(random.nextInt(7, 200), 900, 900, Long.MAX_VALUE, Long.MAX_VALUE);

    SortSummary summary = Pipelines.run(job, tiny, options);

    rows.sort(Comparator.comparing(row -> row.get(0) + row.get(1)));
    StringBuilder expected = new StringBuilder(converts ? "" : "% top 0\n");
    for (List<String> row : Stream.concat(Stream.of(NAMES), rows.stream()).toList()) {
      expected.append(converts ? barred(row) : style.line(row, List.of(0, 1, 2))).append('\n');
    }
    assertThat(Files.readString(folder.resolve("out"))).isEqualTo(expected.toString());
    assertThat(summary.rowsDropped()).isEqualTo(dropped);
    assertThat(summary.rowsRead()).isEqualTo(rows.size() + dropped);
  }

  private static String text(Random random) {
    List<String> pieces =
        List.of("x", "\"", "'", "\\", "\n", "\n%", "\r", ",", ":", "|", "\t", " ");
    return Stream.generate(() -> ValueShapes.pick(random, pieces))
        .limit(random.nextInt(6))
        .collect(joining());
  }

  private static String barred(List<String> row) {
    return row.stream()
        .map(
            value ->
                value.matches("(?s).*[|\"\r\n].*")
                    ? '"' + value.replace("\"", "\"\"") + '"'
                    : value)
        .collect(joining("|"));
  }
}
