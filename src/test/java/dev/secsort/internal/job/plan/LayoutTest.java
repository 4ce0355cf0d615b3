package dev.secsort.internal.job.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.internal.beam.Engine;
import dev.secsort.internal.message.Messages;
import dev.secsort.job.JobOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;

class LayoutTest {
  private static final long TB = 1L << 40;

  /** Short rows become records of twice their size, and of three times with their sort entries. */
  private static Layout onCluster(long inputBytes) {
    return Layout.of(
        inputBytes,
        3 * inputBytes,
        JobOptions.DEFAULT_MEMORY,
        Engine.TASKS_A_WORKER,
        Placement.CLUSTER,
        false,
        Tuning.AUTOMATIC);
  }

  private static long splits(long inputBytes) {
    return Layout.divideUp(inputBytes, onCluster(inputBytes).splitBytes());
  }

  /** At most: the full pages, and a part-filled one for each range of each split. */
  private static long blocks(long inputBytes) {
    Layout layout = onCluster(inputBytes);
    return 2 * inputBytes / layout.pageBytes() + splits(inputBytes) * layout.ranges();
  }

  @Test
  void blocksGrowWithTheInputAndNotItsSquare() {
    for (long bytes = 1L << 30; bytes <= 1000 * TB; bytes *= 2) {
      assertThat(blocks(bytes)).isLessThan(bytes / 3000);
    }
  }

  @Test
  void theDocsGiveThePlannersSizes() throws IOException {
    Map<String, LongFunction<String>> rows = new LinkedHashMap<>();
    rows.put(
        "Splits",
        bytes -> Messages.number(splits(bytes)) + " of " + size(onCluster(bytes).splitBytes()));
    rows.put(
        "Partitions",
        bytes ->
            Messages.number(onCluster(bytes).partitions())
                + " of "
                + size(2 * bytes / onCluster(bytes).partitions()));
    rows.put(
        "Blocks, at most",
        bytes ->
            Messages.number(blocks(bytes) / 1_000_000)
                + " million of "
                + size(onCluster(bytes).pageBytes()));
    rows.put(
        "Sample",
        bytes -> Messages.number(onCluster(bytes).probes()) + " probes, " + size(sample(bytes)));
    rows.put(
        "Driver memory: the sample, its copy and its sort", bytes -> size(3 * 3 * sample(bytes)));
    rows.put(
        "A reading task's pages",
        bytes -> size((long) onCluster(bytes).ranges() * onCluster(bytes).pageBytes()));
    rows.put("A sorting task's memory", bytes -> size(onCluster(bytes).taskBytes()));
    StringBuilder table = new StringBuilder("| | 1 TB | 100 TB |\n|---|---|---|\n");
    rows.forEach(
        (name, cell) ->
            table.append(
                "| " + name + " | " + cell.apply(TB) + " | " + cell.apply(100 * TB) + " |\n"));

    assertThat(Files.readString(Path.of("docs/clusters.md"))).as("%n%s", table).contains(table);
  }

  private static long sample(long inputBytes) {
    return (long) onCluster(inputBytes).probes() * Layout.PROBE_BYTES;
  }

  private static String size(long bytes) {
    int unit = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
    return Math.round(bytes / Math.pow(1024, unit)) + " " + " KMGT".charAt(unit) + "B";
  }
}
