package dev.secsort.internal.sort;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Thinning must not change what sorting and selecting then give, at any size of table. */
class PreShuffleFilterTest {
  private record Row(String group, String order, String payload) {
    String key() {
      return group + order;
    }
  }

  private final List<Row> passed = new ArrayList<>();
  private int recordsPassed;

  static LongStream seeds() {
    return LongStream.range(0, 60);
  }

  private static int pick(Random random, int... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Keys end in a zero, so that none is a prefix of another. */
  private static List<Row> rows(Random random) {
    int groups = pick(random, 1, 12, 700, 20_000);
    int orders = pick(random, 1, 3, 1000, Integer.MAX_VALUE);
    int payloads = pick(random, 1, 1, 2, 1000);
    int longestPad = pick(random, 1, 1, 30, 200);
    String orderPrefix = "o".repeat(pick(random, 0, 0, 6, 9));
    List<Row> rows = new ArrayList<>();
    for (int left = pick(random, 50, 5000, 40_000); left > 0; left--) {
      int group = random.nextInt(groups);
      int payload = random.nextInt(payloads);
      rows.add(
          new Row(
              "g".repeat(group * 7 % longestPad) + group + "\0",
              orderPrefix + random.nextInt(orders) + "\0",
              "p".repeat(payload * 131 % 300)));
    }
    if (random.nextInt(4) == 0) {
      Comparator<Row> byKey = Comparator.comparing(Row::key);
      rows.sort(random.nextBoolean() ? byKey : byKey.reversed());
    }
    return rows;
  }

  private static void feed(List<Row> rows, PreShuffleFilter filter, Random random) {
    for (int next = 0; next < rows.size(); ) {
      int from = random.nextInt(3);
      int to = Math.min(random.nextInt(from, Slices.MOST_ROWS) + 1, from + rows.size() - next);
      ByteSink bytes = new ByteSink();
      int[] records = new int[Slices.MOST_ROWS];
      for (int place = from; place < to; place++) {
        Row row = rows.get(next++);
        records[place] = Records.begin(bytes);
        int keyStart = bytes.size();
        bytes.write((row.key() + row.payload()).getBytes(ISO_8859_1));
        Records.end(
            bytes, records[place], keyStart + row.group().length(), keyStart + row.key().length());
      }
      filter.add(new Batch(bytes.bytes(), records, from, to, next));
    }
    filter.flush();
  }

  private void take(Batch batch) {
    recordsPassed += batch.count();
    batch.drainTo(
        Counted.expandInto(
            (bytes, record) -> {
              int key = Records.keyStart(bytes, record);
              int order = key + Records.groupLength(bytes, record);
              int payload = Records.payloadStart(bytes, record);
              passed.add(
                  new Row(
                      text(bytes, key, order),
                      text(bytes, order, payload),
                      text(bytes, payload, Records.next(bytes, record))));
            }));
  }

  private static String text(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, ISO_8859_1);
  }

  private static List<Row> sorted(List<Row> rows) {
    return rows.stream().sorted(Comparator.comparing(Row::key)).toList();
  }

  private static List<Row> select(List<Row> rows, Limit limit, boolean distinct) {
    Set<String> seen = new HashSet<>();
    Map<String, List<Row>> groups =
        sorted(rows).stream()
            .filter(row -> !distinct || seen.add(row.key()))
            .collect(groupingBy(Row::group, TreeMap::new, toList()));
    List<Row> kept = new ArrayList<>();
    for (List<Row> group : groups.values()) {
      int count = (int) Math.min(limit.rows(), group.size());
      int from = limit.fromEnd() ? group.size() - count : 0;
      kept.addAll(group.subList(from, from + count));
    }
    return kept;
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void countingKeepsEveryRowAndTheOrderOfTies(long seed) {
    Random random = new Random(seed * 7919);
    List<Row> rows = rows(random);
    feed(rows, new RepeatCounter(pick(random, 0, 4000, 8 << 20), this::take), random);
    assertThat(sorted(passed)).isEqualTo(sorted(rows));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void filteringKeepsWhatTheLimitSelects(long seed) {
    Random random = new Random(seed * 7919);
    List<Row> rows = rows(random);
    Limit limit = new Limit(pick(random, 1, 3, 40), random.nextBoolean());
    boolean distinct = random.nextInt(3) == 0;
    PreShuffleFilter filter =
        new LimitFilter(
            limit,
            distinct ? LimitFilter.EqualKeys.REPEATS : LimitFilter.EqualKeys.IN_TURN,
            pick(random, 0, 40_000, 8 << 20),
            this::take);
    feed(rows, filter, random);
    assertThat(select(passed, limit, distinct)).isEqualTo(select(rows, limit, distinct));
    assertThat(passed.size() + filter.dropped().rows()).isEqualTo(rows.size());
  }

  private static List<Row> cycle(int rows, int groups, int orders) {
    return IntStream.range(0, rows)
        .mapToObj(row -> new Row(row % groups + "\0", 1_000_000 + row % orders + "\0", ""))
        .toList();
  }

  @Test
  void repeatsTravelAsOneRecord() {
    feed(cycle(60_000, 3, 4), new RepeatCounter(8 << 20, this::take), new Random(1));
    assertThat(recordsPassed).isEqualTo(12);
    assertThat(passed).hasSize(60_000);
  }

  @Test
  void manyGroupsAreFilteredIfMemoryAllows() {
    PreShuffleFilter filter =
        new LimitFilter(new Limit(1, false), LimitFilter.EqualKeys.IN_TURN, 16 << 20, this::take);
    feed(cycle(300_000, 100_000, 300_000), filter, new Random(1));
    assertThat(passed).hasSize(100_000);
  }
}
