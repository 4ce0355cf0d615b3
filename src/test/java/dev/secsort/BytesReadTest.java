package dev.secsort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.job.JobOptions;
import dev.secsort.testing.Pipelines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A whole job, with its samples and splits, must not read its input again for each of them. */
@EnabledOnOs(OS.LINUX)
class BytesReadTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"red,green,", ",red,green,", "\nred\ngreen\n"})
  void awkwardQuotedFieldsCostAFewPassesAtMost(String field) throws IOException {
    long usual = bytesReadToSort(field.replaceAll("[,\n]", "x"));

    long awkward = bytesReadToSort(field);

    assertThat(awkward).isLessThan(usual + 4 * Files.size(folder.resolve("in")));
  }

  private long bytesReadToSort(String field) throws IOException {
    int rows = 300_000;
    Path input = Files.writeString(folder.resolve("in"), ("k,1,\"" + field + "\"\n").repeat(rows));
    JobOptions job =
        JobOptions.builder()
            .inputs(List.of(input.toString()))
            .header(false)
            .delimiter(",")
            .output(folder.resolve("out").toString())
            .build();
    Tuning small = new Tuning(200_000, 200_000, 200_000, Long.MAX_VALUE, Long.MAX_VALUE);
    long before = bytesReadByThisProcess();
    assertThat(Pipelines.run(job, small, Pipelines.direct()).rowsWritten()).isEqualTo(rows);
    return bytesReadByThisProcess() - before;
  }

  private static long bytesReadByThisProcess() throws IOException {
    String line = Files.readAllLines(Path.of("/proc/self/io")).get(0);
    return Long.parseLong(line.replace("rchar: ", ""));
  }
}
