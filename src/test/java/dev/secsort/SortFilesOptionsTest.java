package dev.secsort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.testing.Pipelines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case gives another result, or fails, without the option that it is named for. */
class SortFilesOptionsTest {
  @TempDir Path folder;

  private static Arguments option(
      String name, UnaryOperator<SortFiles> set, String input, String output) {
    return Arguments.of(Named.of(name, set), input, output);
  }

  static Stream<Arguments> options() {
    return Stream.of(
        option(
            "separator",
            job -> job.withCollect("2").withSeparator("; "),
            "a\t2\na\t1\n",
            "a\t1; 2\n"),
        option(
            "time format",
            job -> job.withTimeFormat("2=EEE"),
            "a\tFri\na\tMon\n",
            "a\tMon\na\tFri\n"),
        option("nulls", job -> job.withNulls("-9"), "a\t-9\na\t1\n", "a\t1\na\t-9\n"),
        option("columns", job -> job.withColumns("2", "1"), "b\t1\na\t2\n", "2\ta\n1\tb\n"),
        option("delimiter", job -> job.withDelimiter(":"), "a:10\na:9\n", "a:9\na:10\n"),
        option(
            "decimal mark",
            job -> job.withDecimalMark(','),
            "a\t2\na\t1,500\n",
            "a\t1,500\na\t2\n"),
        option("encoding", job -> job.withEncoding("ISO-8859-1"), "é\t1\n", "Ã©\t1\n"),
        option("quotes", job -> job.withQuotes(true), "\"b\"\t1\na\t2\n", "a\t2\n\"b\"\t1\n"),
        option("distinct", SortFiles::withDistinct, "a\t1\na\t1\n", "a\t1\n"),
        option("head", job -> job.withHead(1), "a\t2\na\t1\n", "a\t1\n"),
        option("tail", job -> job.withTail(1), "a\t2\na\t1\n", "a\t2\n"));
  }

  @ParameterizedTest
  @MethodSource("options")
  void takesEffect(UnaryOperator<SortFiles> option, String input, String output)
      throws IOException {
    Path in = Files.writeString(folder.resolve("in"), input);

    option.apply(SortFiles.from(in.toString())).to(folder + "/out").run(Pipelines.direct());

    assertThat(Files.readString(folder.resolve("out"))).isEqualTo(output);
  }
}
