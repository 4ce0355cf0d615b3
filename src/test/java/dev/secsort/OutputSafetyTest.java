package dev.secsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.secsort.error.SortException;
import dev.secsort.testing.Pipelines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.XZInputStream;

/** Jobs that would leave a wrong result, or spoil an earlier one, are refused. */
class OutputSafetyTest {
  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private SortFiles sort(String output, String... inputs) {
    return SortFiles.from(
            Arrays.stream(inputs).map(input -> folder + "/" + input).toArray(String[]::new))
        .to(folder + "/" + output);
  }

  private static void assertRefused(SortFiles job, String... words) {
    assertThatThrownBy(() -> job.run(Pipelines.direct()))
        .isInstanceOf(SortException.class)
        .hasMessageContainingAll(words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"part-r-00000", "part-00000-1f0c.csv", "000000_0", "a-00000-of-00002", "day=1/a"})
  void anotherToolsPartsAreNotMixedWithOurs(String part) throws IOException {
    write("in", "a\t1\n");
    write("out/" + part, "b\t2\n");
    write("out/notes.txt", "mine");
    String name = part.split("/", -1)[0];
    SortFiles job = sort("out/", "in").withOverwrite();

    assertRefused(job, name, "move that away");

    Files.move(folder.resolve("out/" + name), folder.resolve("away"));
    job.run(Pipelines.direct());
    assertThat(Pipelines.list(folder.resolve("out")))
        .containsExactlyInAnyOrder("_SUCCESS", "notes.txt", "part-00000");
  }

  @Test
  void aRunWhoseRowsAreAllRejectedFails() throws IOException {
    write("bad", "k,n\n\na,soon\nb,later\n");
    write("good", "k,n\na,1\n");
    Path earlier = write("out", "earlier");
    UnaryOperator<SortFiles> keyed =
        job -> job.withGroupBy("k").withOrderBy("n:number").withRejects(folder + "/rejects");

    assertRefused(keyed.apply(sort("out", "bad")), "bad:3: every row was rejected", "'soon'");
    assertRefused(keyed.apply(sort("out", "bad")).withJoin(folder + "/good"), "bad:3", "left side");
    assertRefused(
        keyed.apply(sort("out", "good")).withJoin(folder + "/bad"), "bad:3", "right side");
    assertThat(earlier).hasContent("earlier");

    keyed.apply(sort("out", "bad", "good")).run(Pipelines.direct());
    assertThat(earlier).hasContent("k,n\na,1\n");
  }

  @Test
  void aFolderOrGlobMayNotTakeInTheOutputWithOtherFiles() throws IOException {
    write("day/a.tsv", "a\t1\n");
    Path all = write("day/all.tsv", "b\t1\n");
    write("day/sorted/part-00000", "c\t1\n");
    Files.createSymbolicLink(folder.resolve("link"), all);

    assertRefused(sort("day/all.tsv", "day/*.tsv"), "all.tsv", "name each input");
    assertRefused(sort("link", "day"), "all.tsv");
    assertRefused(sort("day/sorted/", "day/").withOverwrite(), "part-00000");

    sort("day/all.tsv", "day/a.tsv", "day/all.*").run(Pipelines.direct());
    sort("day/sorted/", "day/sorted", "day/all.tsv").withOverwrite().run(Pipelines.direct());
    assertThat(folder.resolve("day/sorted/part-00000")).hasContent("a\t1\nb\t1\nc\t1\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"o.parquet", "o.XLSX", "o.zip", "o.lz4", "o.tar.gz", "o.parquet/", "o.gz/"})
  void aNameMayNotPromiseAFormatThatIsNotWritten(String name) {
    assertRefused(sort(name, "absent"), name, "cannot write the format");
    assertRefused(
        sort("out", "absent").withRejects(folder + "/" + name),
        "--rejects",
        "cannot write the format");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aMissingOutputFolderIsNamed() throws IOException {
    write("in", "a\t1\n");
    SortFiles job = sort("new/out.csv.xz", "in");

    assertRefused(job, "no folder " + folder + "/new;");

    Files.createDirectory(folder.resolve("new"));
    job.run(Pipelines.direct());
    try (InputStream out =
        new XZInputStream(Files.newInputStream(folder.resolve("new/out.csv.xz")))) {
      assertThat(out).hasContent("a\t1\n");
    }
  }
}
