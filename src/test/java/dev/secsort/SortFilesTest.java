package dev.secsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.secsort.error.SortException;
import dev.secsort.error.UsageException;
import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import dev.secsort.testing.Pipelines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.extensions.sorter.SortValues;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SortFilesTest {
  @RegisterExtension
  final TestPipelineExtension pipelines = TestPipelineExtension.fromOptions(Pipelines.direct());

  @TempDir Path folder;
  @TempDir Path scratch;

  private SortFiles sort(String text) throws IOException {
    Path input = Files.writeString(folder.resolve("in"), text);
    return SortFiles.from(input.toString()).withTempDir(scratch.toString()).to(folder + "/out");
  }

  @Test
  void runsInsideAnotherPipeline(TestPipeline pipeline) throws IOException {
    SortFiles years =
        sort("year\tmonth\n2014\t11\n2013\t05\n2014\t03\n")
            .withGroupBy("year")
            .withOrderBy("month")
            .withCollect("month");

    PAssert.that(
            pipeline
                .apply(years)
                .apply(MapElements.into(TypeDescriptors.longs()).via(SortSummary::groups)))
        .containsInAnyOrder(2L);
    pipeline.run().waitUntilFinish();

    assertThat(folder.resolve("out")).hasContent("year\tmonth\n2013\t05\n2014\t03,11\n");
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void aKeyAndAnIntegerTakeHardlyMoreScratchSpaceThanTheirText() throws IOException {
    String text =
        IntStream.range(0, 5000)
            .mapToObj(row -> "customer-" + row % 97 + "\t" + (1_000_000_007 - row * 7919) + "\n")
            .collect(Collectors.joining());

    SortSummary summary = sort(text).run(Pipelines.direct());

    assertThat(summary.bytesSpilled()).isLessThan(text.length() * 11L / 10);
    assertThat(Files.readAllLines(folder.resolve("out")))
        .containsExactlyInAnyOrderElementsOf(text.lines().toList());
  }

  @Test
  void aTaskThatRunsOutOfMemorySaysSo() throws IOException {
    JobListener starved =
        new JobListener() {
          @Override
          public void note(String message) {}

          @Override
          public void advance(Phase phase, double share) {
            throw new OutOfMemoryError();
          }
        };
    SortFiles job = sort("a\t1\n");

    assertThatThrownBy(() -> job.run(Pipelines.direct(), starved))
        .hasMessageContaining("ran out of memory");
    assertThat(scratch).isEmptyDirectory();
  }

  /**
   * The property tests fail too without SortValues, since the finisher refuses unordered blocks.
   */
  @Test
  void blocksPassThroughGroupByKeyAndThenSortValues() throws IOException {
    Pipeline pipeline = Pipeline.create(Pipelines.direct());
    pipeline.apply("Job", sort("a\t1\n"));
    List<TransformHierarchy.Node> steps = new ArrayList<>();
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public CompositeBehavior enterCompositeTransform(TransformHierarchy.Node node) {
            visitPrimitiveTransform(node);
            return CompositeBehavior.ENTER_TRANSFORM;
          }

          @Override
          public void visitPrimitiveTransform(TransformHierarchy.Node node) {
            if (node.getFullName().matches("Job/[^/]+")) {
              steps.add(node);
            }
          }
        });
    pipeline.run().waitUntilFinish();

    assertThat(steps.get(1).getTransform()).isInstanceOf(GroupByKey.class);
    assertThat(steps.get(2).getTransform()).isInstanceOf(SortValues.class);
    for (int step = 1; step < steps.size(); step++) {
      assertThat(List.copyOf(steps.get(step).getInputs().values()))
          .isEqualTo(List.copyOf(steps.get(step - 1).getOutputs().values()));
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {7, 50, 1000})
  void reportsTrueLinesAtAnySplitSize(long splitBytes) throws IOException {
    String text = "a,1,\"two\nlines\"\r\n".repeat(9) + "\n,,\nb,oops,x\nc\nd,2,y\n";
    Path input = Files.writeString(folder.resolve("in"), text);
    JobOptions.Builder job =
        JobOptions.builder()
            .inputs(List.of(input.toString()))
            .groupBy(List.of("1"))
            .orderBy(List.of("2:number"))
            .output(folder + "/out");
    Tuning tiny = new Tuning(splitBytes, 50, 50, 50, 50);

    assertThatThrownBy(() -> Pipelines.run(job.build(), tiny, Pipelines.direct()))
        .isInstanceOf(SortException.class)
        .hasMessage(
            input
                + ":21: 'oops' in column 2 is not a number; if it means no value, state --null oops");
    assertThat(Pipelines.list(folder)).containsExactly("in");

    SortSummary summary =
        Pipelines.run(job.rejects(folder + "/bad").build(), tiny, Pipelines.direct());
    assertThat(
            List.of(
                summary.rowsRead(),
                summary.rowsWritten(),
                summary.rowsRejected(),
                summary.rowsDropped()))
        .containsExactly(13L, 10L, 2L, 1L);
    assertThat(Files.readAllLines(folder.resolve("bad")))
        .containsExactly(
            "file,line,reason,row",
            input
                + ",21,\"'oops' in column 2 is not a number; if it means no value, state --null oops\","
                + "\"b,oops,x\"",
            input + ",22,\"the row has 1 field, but column 2 is needed\",c");
  }

  @Test
  void aValueThatTheSampleMissedFailsTheRunEvenWithRejects() throws IOException {
    SortFiles job =
        sort("k\t1234567\n".repeat(200_000) + "k\tseven\n" + "k\t1\n".repeat(9))
            .withRejects(folder + "/bad");

    assertThatThrownBy(() -> job.run(Pipelines.direct()))
        .hasMessageContainingAll("in:200001:", "'seven'", "2:text");
    assertThat(Pipelines.list(folder)).containsExactly("in");
  }

  @Test
  void refusesAnOverlongRecordAndAnUnclosedQuote() throws IOException {
    String rows = "a,1\n".repeat(300);
    SortFiles tooLong = sort(rows + "b," + "7".repeat(16 << 20) + "\n");
    assertThatThrownBy(() -> tooLong.run(Pipelines.direct()))
        .hasMessageContainingAll("in:301:", "16 MiB");

    SortFiles unclosed =
        sort(rows + "\"b,2\n" + "a,1\n".repeat(5 << 20)).withRejects(folder + "/bad");
    assertThatThrownBy(() -> unclosed.run(Pipelines.direct()))
        .hasMessageContainingAll("in:301:", "quote");
  }

  @Test
  void takesARecordOfExactlyTheLimit() throws IOException {
    String longest = "b\t2\t" + "x".repeat((16 << 20) - 4);

    sort("c\t1\t\n" + longest + "\r\na\t3\t\n").run(Pipelines.direct());

    assertThat(Files.readString(folder.resolve("out")).equals("a\t3\t\n" + longest + "\nc\t1\t\n"))
        .isTrue();
  }

  @Test
  void aTabbedFileWhoseNamesAreQuotedIsReadWithQuotes() throws IOException {
    sort("\"n\"\t\"v\"\n\"10\"\t\"a\"\n\"9\"\t\"b\"\n")
        .withOrderBy("n")
        .withTemplate("{n}{v}")
        .run(Pipelines.direct());

    assertThat(folder.resolve("out")).hasContent("9b\n10a\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
,score;bob,absent;al,1;cy,2       | al;bob;cy
Report,,;id,x,y;b,1,2;a,3,4;c,5,6 | a;b;c
""")
  void aHeaderWithEmptyNamesIsToldFromAPaddedTitle(String lines, String expected)
      throws IOException {
    sort(lines.replace(';', '\n'))
        .withHeader(true)
        .withGroupBy("1")
        .withTemplate("{1}")
        .run(Pipelines.direct());

    assertThat(folder.resolve("out")).hasContent(expected.replace(';', '\n'));
  }

  @Test
  void refusesWhatTheDelimiterLeavesOpen() throws IOException {
    SortFiles prices = sort("price\n9,5\n10,25\n2,5\n").withHeader(true);
    for (String column : List.of("1", "price")) {
      assertThatThrownBy(() -> prices.withOrderBy(column).run(Pipelines.direct()))
          .hasMessageContaining("--delimiter tab");
    }

    Path commas = Files.writeString(folder.resolve("a"), "b,1\nc,2\n");
    Path semicolons = Files.writeString(folder.resolve("b"), "b;0\na;2\n");
    assertThatThrownBy(
            () ->
                SortFiles.from(commas.toString(), semicolons.toString())
                    .withGroupBy("1")
                    .run(Pipelines.direct()))
        .hasMessageContaining("b:1: this file is split by ';'");
  }

  @Test
  void keepsPermissionsAndWritesThroughALink() throws IOException {
    Path real = Files.writeString(folder.resolve("real"), "old");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Files.createSymbolicLink(folder.resolve("out"), real);

    sort("b\t1\na\t2\n").run(Pipelines.direct());

    assertThat(folder.resolve("out")).isSymbolicLink();
    assertThat(real).hasContent("a\t2\nb\t1\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "zst"})
  void readsEveryMemberOfWhatItCompressedAndRefusesACutOne(String suffix) throws IOException {
    Path packed = folder.resolve("packed." + suffix);
    sort("b\t1\na\t2\n").to(packed.toString()).run(Pipelines.direct());
    Files.write(packed, Files.readAllBytes(packed), StandardOpenOption.APPEND);
    SortFiles again = SortFiles.from(packed.toString()).to(folder + "/out");

    again.run(Pipelines.direct());
    byte[] whole = Files.readAllBytes(packed);

    for (int length = whole.length / 2 + 1; length < whole.length; length++) {
      Files.write(packed, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> again.run(Pipelines.direct()), "cut to %d", length)
          .hasMessageContaining("cannot read " + packed);
    }
    assertThat(folder.resolve("out")).hasContent("a\t2\na\t2\nb\t1\nb\t1\n");
  }

  @Test
  void overwriteReplacesAnEarlierResultAndNothingElse() throws IOException {
    Path out = Files.createDirectory(folder.resolve("out"));
    for (String name : List.of("part-00000", "part-00007", "notes.txt")) {
      Files.writeString(out.resolve(name), "old");
    }
    SortFiles job = sort("a\t1\n").to(out + "/");

    assertThatThrownBy(() -> job.run(Pipelines.direct()))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("--overwrite");
    job.withOverwrite().run(Pipelines.direct());

    assertThat(Pipelines.list(out)).containsExactly("_SUCCESS", "notes.txt", "part-00000");
    assertThat(out.resolve("part-00000")).hasContent("a\t1\n");
  }
}
