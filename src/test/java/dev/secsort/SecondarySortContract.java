package dev.secsort;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.testing.Oracle;
import dev.secsort.testing.ValueShapes;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.metrics.MetricNameFilter;
import org.apache.beam.sdk.metrics.MetricQueryResults;
import org.apache.beam.sdk.metrics.MetricsFilter;
import org.apache.beam.sdk.schemas.JavaFieldSchema;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TimestampedValue;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the library does on every runner. Each subclass gives the pipeline for one. */
abstract class SecondarySortContract {
  @TempDir Path scratch;

  record Event(String user, Long amount, String note) implements Serializable {}

  /** An element with a schema. */
  @DefaultSchema(JavaFieldSchema.class)
  public static class Sale {
    public String shop = "";
    public BigDecimal price = BigDecimal.ZERO;
    public @Nullable Double weight;

    static Sale of(String shop, String price, Double weight) {
      Sale sale = new Sale();
      sale.shop = shop;
      sale.price = new BigDecimal(price);
      sale.weight = weight;
      return sale;
    }

    @Override
    public String toString() {
      return price + "/" + weight;
    }

    @Override
    public final boolean equals(Object other) {
      return other instanceof Sale sale
          && shop.equals(sale.shop)
          && toString().equals(sale.toString());
    }

    @Override
    public final int hashCode() {
      return toString().hashCode();
    }
  }

  static <K, T> PCollection<String> lines(
      PCollection<KV<K, Iterable<T>>> groups, SerializableFunction<T, Object> show) {
    return groups.apply(
        MapElements.into(TypeDescriptors.strings())
            .via(
                group -> {
                  Object key = group.getKey() instanceof Row row ? row.getValues() : group.getKey();
                  StringJoiner line = new StringJoiner(" ", key + ": ", "");
                  group.getValue().forEach(value -> line.add(String.valueOf(show.apply(value))));
                  return line.toString();
                }));
  }

  @Test
  void valuesComeInTheirNaturalOrderAndTiesByTheirBytes(TestPipeline pipeline) {
    PCollection<KV<Integer, Iterable<KV<Integer, String>>>> years =
        pipeline
            .apply(
                Create.of(
                    KV.of(2014, KV.of(300, "x")),
                    KV.of(2014, KV.of(8, "b")),
                    KV.of(2013, KV.of(5, "y")),
                    KV.of(2014, KV.of(-1, "z")),
                    KV.of(2014, KV.of(8, "a"))))
            .apply(SecondarySort.values());

    PAssert.that(lines(years, month -> month.getKey() + month.getValue()))
        .containsInAnyOrder("2013: 5y", "2014: -1z 8a 8b 300x");
    pipeline.run().waitUntilFinish();
  }

  @ParameterizedTest
  @CsvSource({"1, 5, 100000", "2, 5, 3", "3, 400, 1", "4, 1, 1001"})
  void agreesWithANaiveSort(long seed, int users, int limit, TestPipeline pipeline) {
    Random random = new Random(seed);
    List<Event> events = new ArrayList<>();
    for (int i = 0; i < 1500; i++) {
      Long amount = random.nextInt(9) == 0 ? null : random.nextLong() >> random.nextInt(64);
      events.add(
          new Event(
              "u" + random.nextInt(users),
              amount,
              ValueShapes.text(random, false).repeat(1 + i % 2 * 60)));
    }
    Comparator<Event> order =
        Comparator.comparing(Event::amount, Comparator.nullsFirst(Comparator.<Long>reverseOrder()))
            .thenComparing(Event::note, Oracle::compareText);
    Map<String, List<Event>> byUser = events.stream().collect(Collectors.groupingBy(Event::user));
    List<String> expected = new ArrayList<>();
    byUser.forEach(
        (user, own) ->
            expected.add(
                user
                    + ": "
                    + own.stream()
                        .sorted(order)
                        .limit(limit)
                        .map(Event::toString)
                        .collect(joining(" "))));

    PCollection<KV<String, Iterable<Event>>> groups =
        pipeline
            .apply(Create.of(events))
            .apply(
                SecondarySort.groupBy(Event::user)
                    .orderBy(
                        SortKey.ofLong(Event::amount).descending().nullsFirst(),
                        SortKey.ofString(Event::note))
                    .first(limit)
                    .withShards(3)
                    .withMemoryBytes(1 << 20)
                    .withTempDir(scratch.toString()));

    PAssert.that(lines(groups, event -> event)).containsInAnyOrder(expected);
    pipeline.run().waitUntilFinish();
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void fieldsAreNamed(TestPipeline pipeline) {
    PCollection<KV<Row, Iterable<Sale>>> shops =
        pipeline
            .apply(
                Create.of(
                    Sale.of("a", "10", 1.0),
                    Sale.of("a", "9.50", null),
                    Sale.of("a", "9.5", -2.0),
                    Sale.of("a", "9.5", 3.0),
                    Sale.of("b", "-1", 0.0)))
            .apply(
                SecondarySort.<Sale>groupByFields("shop")
                    .orderBy(SortKey.field("price"), SortKey.field("weight").descending()));

    PAssert.that(lines(shops, sale -> sale))
        .containsInAnyOrder("[a]: 9.5/3.0 9.5/-2.0 9.50/null 10/1.0", "[b]: -1/0.0");
    pipeline.run().waitUntilFinish();
  }

  @Test
  void aCallbackMayStopEarlyOrEmitNothingOrVeryMuch(TestPipeline pipeline) {
    GroupFn<Long, Long, String> callback =
        (key, numbers, output) -> {
          if (key == 1) {
            output.accept("first " + numbers.next());
          } else if (key == 2) {
            for (int place = 0; numbers.hasNext(); place++) {
              output.accept(place + "=" + numbers.next());
            }
          }
        };
    List<String> expected = new ArrayList<>(List.of("first 7498"));
    IntStream.range(0, 2500).forEach(place -> expected.add(place + "=" + (7499 - 3 * place)));

    PCollection<String> results =
        pipeline
            .apply(GenerateSequence.from(0).to(7500))
            .apply(
                SecondarySort.groupBy((Long number) -> number % 3)
                    .orderBy(SortKey.<Long>ofLong(number -> number).descending())
                    .withShards(1)
                    .process(callback, StringUtf8Coder.of()));

    PAssert.that(results).containsInAnyOrder(expected);
    pipeline.run().waitUntilFinish();
  }

  @Test
  void aLargeGroupSpillsCanBeReadTwiceAndIsCounted(TestPipeline pipeline) {
    PCollection<KV<Boolean, Iterable<String>>> groups =
        pipeline
            .apply(GenerateSequence.from(0).to(2001))
            .apply(
                "Widen",
                MapElements.into(TypeDescriptors.strings())
                    .via(number -> number + " ".repeat(1000)))
            .apply(
                SecondarySort.groupBy((String text) -> text.startsWith("0"))
                    .orderBy(SortKey.ofInt(text -> Integer.parseInt(text.strip())))
                    .withMemoryBytes(1 << 20)
                    .withTempDir(scratch.toString()));
    PCollection<String> twice =
        groups.apply(
            "ReadTwice",
            MapElements.into(TypeDescriptors.strings())
                .via(
                    group ->
                        Stream.of(1, 2)
                            .flatMap(
                                pass -> StreamSupport.stream(group.getValue().spliterator(), false))
                            .map(String::strip)
                            .collect(joining(","))));

    String once = IntStream.rangeClosed(1, 2000).mapToObj(Integer::toString).collect(joining(","));
    PAssert.that(twice).containsInAnyOrder("0,0", once + "," + once);
    PipelineResult result = pipeline.run();
    result.waitUntilFinish();

    assertThat(metrics(result, "groups").getCounters().iterator().next().getAttempted())
        .isEqualTo(2);
    assertThat(metrics(result, "bytesSpilled").getCounters().iterator().next().getAttempted())
        .isGreaterThan(3_500_000);
    assertThat(
            metrics(result, "largestGroup")
                .getDistributions()
                .iterator()
                .next()
                .getAttempted()
                .getMax())
        .isEqualTo(2000);
    assertThat(scratch).isEmptyDirectory();
  }

  private static MetricQueryResults metrics(PipelineResult result, String name) {
    return result
        .metrics()
        .queryMetrics(
            MetricsFilter.builder().addNameFilter(MetricNameFilter.named("secsort", name)).build());
  }

  static Stream<Arguments> windows() {
    Duration ten = Duration.millis(10);
    return Stream.of(
        Arguments.of(FixedWindows.of(ten), TimestampCombiner.END_OF_WINDOW),
        Arguments.of(FixedWindows.of(ten), TimestampCombiner.EARLIEST),
        Arguments.of(
            SlidingWindows.of(ten).every(Duration.millis(5)), TimestampCombiner.END_OF_WINDOW),
        Arguments.of(
            Sessions.withGapDuration(Duration.millis(4)), TimestampCombiner.END_OF_WINDOW));
  }

  /** Both results, with their windows and timestamps, must pair off exactly. */
  @ParameterizedTest
  @MethodSource("windows")
  void windowsAreThoseOfGroupByKey(
      WindowFn<Object, IntervalWindow> windowFn,
      TimestampCombiner combiner,
      TestPipeline pipeline) {
    Random random = new Random(5);
    List<TimestampedValue<KV<String, KV<Integer, Integer>>>> input = new ArrayList<>();
    for (int i = 0; i < 80; i++) {
      input.add(
          TimestampedValue.of(
              KV.of("k" + i % 3, KV.of(random.nextInt(-500, 500), 0)),
              Instant.ofEpochMilli(random.nextInt(70))));
    }
    PCollection<KV<String, KV<Integer, Integer>>> windowed =
        pipeline
            .apply(Create.timestamped(input))
            .apply(
                Window.<KV<String, KV<Integer, Integer>>>into(windowFn)
                    .withTimestampCombiner(combiner));

    PCollection<String> ours =
        describe(
            "Ours",
            windowed.apply(SecondarySort.<String, Integer, Integer>values().first(3)),
            false);
    PCollection<String> naive = describe("Naive", windowed.apply(GroupByKey.create()), true);

    PAssert.that(
            org.apache.beam.sdk.values.PCollectionList.of(ours)
                .and(naive)
                .apply(org.apache.beam.sdk.transforms.Flatten.pCollections()))
        .satisfies(
            all -> {
              Map<String, Long> counts =
                  StreamSupport.stream(all.spliterator(), false)
                      .collect(Collectors.groupingBy(line -> line, Collectors.counting()));
              assertThat(counts)
                  .hasSizeGreaterThan(10)
                  .allSatisfy((line, count) -> assertThat(count).as(line).isEqualTo(2));
              return null;
            });
    pipeline.run().waitUntilFinish();
  }

  private static PCollection<String> describe(
      String name, PCollection<KV<String, Iterable<KV<Integer, Integer>>>> groups, boolean sort) {
    return groups
        .apply(name, ParDo.of(new DescribeFn(sort)))
        .apply(
            name + "Together",
            Window.<String>into(new GlobalWindows())
                .withTimestampCombiner(TimestampCombiner.END_OF_WINDOW));
  }

  private static final class DescribeFn
      extends DoFn<KV<String, Iterable<KV<Integer, Integer>>>, String> {
    private static final long serialVersionUID = 1;

    private final boolean sort;

    DescribeFn(boolean sort) {
      this.sort = sort;
    }

    @ProcessElement
    public void process(ProcessContext group, BoundedWindow window) {
      Stream<Integer> numbers =
          StreamSupport.stream(group.element().getValue().spliterator(), false).map(KV::getKey);
      group.output(
          window
              + " "
              + group.timestamp()
              + " "
              + group.pane().getTiming()
              + " "
              + group.element().getKey()
              + (sort ? numbers.sorted().limit(3) : numbers).toList());
    }
  }
}
