package dev.secsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.secsort.error.SortException;
import dev.secsort.testing.Pipelines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
}
