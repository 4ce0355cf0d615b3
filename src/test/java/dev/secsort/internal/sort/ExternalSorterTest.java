package dev.secsort.internal.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.scratch.Scratch;
import dev.secsort.testing.ValueShapes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExternalSorterTest {
  @SuppressWarnings("ArrayRecordComponent")
  private record Entry(byte[] key, int number) {}

  @TempDir Path folder;

  static LongStream seeds() {
    return LongStream.range(0, 60);
  }

  /** Keys over a small or a large alphabet, with shared prefixes, ended by a zero. */
  private static List<Entry> generate(Random random) {
    int alphabet = ValueShapes.pick(random, List.of(1, 2, 26, 255));
    int longest = ValueShapes.pick(random, List.of(1, 3, 12, 300));
    List<Integer> prefixes =
        ValueShapes.pick(
            random, List.of(List.of(0), List.of(7), List.of(0, 9, 64, 65), List.of(200)));
    List<Entry> entries = new ArrayList<>();
    for (int left = ValueShapes.pick(random, List.of(0, 1, 2, 25, 900, 20_000)); left > 0; left--) {
      int prefix = ValueShapes.pick(random, prefixes);
      byte[] key = new byte[prefix + random.nextInt(longest + 1) + 1];
      for (int at = 0; at < key.length - 1; at++) {
        key[at] = (byte) (at < prefix ? 'p' : 255 - random.nextInt(alphabet));
      }
      entries.add(new Entry(key, entries.size()));
    }
    return entries;
  }

  private static void addAll(List<Entry> entries, ExternalSorter sorter) {
    for (Entry entry : entries) {
      ByteSink record = new ByteSink();
      int start = Records.begin(record);
      record.write(entry.key());
      int keyEnd = record.size();
      record.writeWord(entry.number(), Long.BYTES);
      Records.end(record, start, keyEnd, keyEnd);
      sorter.add(Page.of(record.bytes(), 0, record.size()));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void isAStableSortInMemoryAndOnDisk(long seed) {
    List<Entry> entries = generate(new Random(seed * 7919));
    List<Integer> expected =
        entries.stream()
            .sorted(Comparator.comparing(Entry::key, Arrays::compareUnsigned))
            .map(Entry::number)
            .toList();

    for (long budget : List.of(4000L, 1L << 30)) {
      try (Scratch scratch = Scratch.create(folder);
          ExternalSorter sorter = new ExternalSorter(budget, scratch::newSpillFile)) {
        addAll(entries, sorter);
        List<Integer> actual = new ArrayList<>();
        sorter
            .sorted()
            .drainTo(
                (bytes, record) ->
                    actual.add((int) Words.bigEndian(bytes, Records.payloadStart(bytes, record))));

        assertThat(actual).isEqualTo(expected);
        if (entries.size() >= 900) {
          assertThat(sorter.bytesSpilled() > 0).isEqualTo(budget == 4000);
        }
      }
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aTruncatedRunIsAnErrorAndNotAnEnd() throws IOException {
    try (Scratch scratch = Scratch.create(folder);
        ExternalSorter sorter = new ExternalSorter(1000, scratch::newSpillFile)) {
      addAll(Collections.nCopies(500, new Entry(new byte[] {1, 0}, 0)), sorter);
      Files.write(scratch.folder().resolve("spill-0"), new byte[0]);

      assertThatThrownBy(() -> sorter.sorted().drainTo(new RowCount()))
          .hasMessageFindingMatch("truncated|damaged");
    }
  }

  @Test
  void mergePassesTakeNoMoreSpaceThanTheRecords() throws IOException {
    Random random = new Random(1);
    List<Entry> entries = new ArrayList<>();
    while (entries.size() < 40_000) {
      byte[] key = new byte[random.nextInt(8, 200)];
      random.nextBytes(key);
      entries.add(new Entry(key, entries.size()));
    }
    try (Scratch scratch = Scratch.create(folder);
        ExternalSorter sorter = new ExternalSorter(300_000, scratch::newSpillFile)) {
      addAll(entries, sorter);
      List<Integer> sizes = new ArrayList<>();
      sorter.sorted().drainTo((bytes, record) -> sizes.add(Records.size(bytes, record)));
      long recordBytes = sizes.stream().mapToLong(size -> size).sum();

      assertThat(sizes).hasSameSizeAs(entries);
      assertThat(sorter.bytesSpilled()).as("several passes ran").isGreaterThan(4 * recordBytes);
      // The file never shrinks, so this is its peak.
      assertThat(scratch.folder().resolve("spill-0")).hasSize(recordBytes);
    }
  }
}
