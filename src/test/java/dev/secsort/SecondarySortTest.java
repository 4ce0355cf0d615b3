package dev.secsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.secsort.internal.beam.groups.KeyWriter;
import dev.secsort.internal.beam.groups.KeyWriters;
import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.testing.Pipelines;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.coders.BigEndianIntegerCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.extensions.sorter.BufferedExternalSorter;
import org.apache.beam.sdk.extensions.sorter.ExternalSorter.Options.SorterType;
import org.apache.beam.sdk.extensions.sorter.SortValues;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The contract on DirectRunner, with what needs no second runner. */
class SecondarySortTest extends SecondarySortContract {
  @RegisterExtension
  final TestPipelineExtension pipelines = TestPipelineExtension.fromOptions(Pipelines.direct());

  private static TimestampedValue<KV<String, KV<Integer, String>>> at(long millis, int number) {
    return TimestampedValue.of(KV.of("k", KV.of(number, "")), Instant.ofEpochMilli(millis));
  }

  @Test
  void eachPaneOfUnboundedInputIsSorted(TestPipeline pipeline) {
    TestStream<KV<String, KV<Integer, String>>> stream =
        TestStream.create(
                KvCoder.of(
                    StringUtf8Coder.of(), KvCoder.of(VarIntCoder.of(), StringUtf8Coder.of())))
            .addElements(at(1, 300), at(2, -4), at(12, 7))
            .advanceWatermarkTo(Instant.ofEpochMilli(11))
            .addElements(at(3, 5))
            .advanceWatermarkToInfinity();

    PCollection<String> panes =
        lines(
            pipeline
                .apply(stream)
                .apply(
                    Window.<KV<String, KV<Integer, String>>>into(
                            FixedWindows.of(Duration.millis(10)))
                        .triggering(
                            AfterWatermark.pastEndOfWindow()
                                .withLateFirings(AfterPane.elementCountAtLeast(1)))
                        .withAllowedLateness(Duration.millis(100))
                        .accumulatingFiredPanes())
                .apply(SecondarySort.values()),
            KV::getKey);

    IntervalWindow first = new IntervalWindow(Instant.EPOCH, Duration.millis(10));
    PAssert.that(panes).inOnTimePane(first).containsInAnyOrder("k: -4 300");
    PAssert.that(panes).containsInAnyOrder("k: -4 300", "k: -4 5 300", "k: 7");
    pipeline.run().waitUntilFinish();
  }

  @Test
  void nestedAndLogicalFieldsServeAsKeys(TestPipeline pipeline) {
    Schema inner =
        Schema.builder()
            .addLogicalTypeField("day", SqlTypes.DATE)
            .addLogicalTypeField("time", SqlTypes.DATETIME)
            .build();
    Schema outer =
        Schema.builder()
            .addInt32Field("id")
            .addNullableField("at", Schema.FieldType.row(inner))
            .build();
    List<Row> rows = new ArrayList<>();
    for (String time : List.of("2024-01-01T09:00", "2024-01-01T10:00", "1960-01-01T00:00")) {
      LocalDateTime parsed = LocalDateTime.parse(time);
      rows.add(
          Row.withSchema(outer)
              .addValues(
                  rows.size(),
                  Row.withSchema(inner).addValues(parsed.toLocalDate(), parsed).build())
              .build());
    }
    rows.add(Row.withSchema(outer).addValues(3, null).build());

    PCollection<KV<Row, Iterable<Row>>> days =
        pipeline
            .apply(Create.of(rows).withRowSchema(outer))
            .apply(
                SecondarySort.<Row>groupByFields("at.day")
                    .orderBy(SortKey.field("at.time").descending()));

    PAssert.that(lines(days, row -> row.getInt32("id")))
        .containsInAnyOrder("[2024-01-01]: 1 0", "[1960-01-01]: 2", "[null]: 3");
    pipeline.run().waitUntilFinish();
  }

  static Stream<List<Object>> ascendingValues() {
    return Stream.of(
        List.of(Long.MIN_VALUE, -257L, -256L, -1L, 0L, 255L, 256L, Long.MAX_VALUE),
        List.of(
            Double.NEGATIVE_INFINITY,
            -1.5,
            -Double.MIN_VALUE,
            0.0,
            1e300,
            Double.POSITIVE_INFINITY,
            Double.NaN),
        List.of(
            new BigDecimal("-1e50"),
            new BigDecimal("-0.1"),
            BigDecimal.ZERO,
            new BigDecimal("9.99"),
            BigDecimal.TEN),
        List.of("", "\0", "a", "a\0", "\uFF5E", "😀"),
        List.of(new byte[0], new byte[] {0}, new byte[] {1, -1}, new byte[] {-1}),
        List.of(false, true),
        List.of(Instant.ofEpochMilli(-1), Instant.EPOCH, Instant.ofEpochMilli(1L << 40)),
        List.of(
            java.time.Instant.MIN, java.time.Instant.EPOCH, java.time.Instant.EPOCH.plusNanos(1)));
  }

  @ParameterizedTest
  @MethodSource("ascendingValues")
  void everyTypeKeepsItsOrderWithNullsAtEitherEnd(List<Object> values) {
    for (boolean reversed : List.of(false, true)) {
      KeyWriter<Object> writer =
          new KeyWriters(reversed, reversed).ofClass(values.get(0).getClass());
      List<byte[]> keys = new ArrayList<>();
      for (Object value : Arrays.copyOf(values.toArray(), values.size() + 1)) {
        ByteSink key = new ByteSink();
        writer.write(value, key);
        keys.add(reversed ? 0 : keys.size(), key.toArray());
      }
      for (int i = 1; i < keys.size(); i++) {
        assertThat(Arrays.compareUnsigned(keys.get(i - 1), keys.get(i))).isNegative();
      }
    }
  }

  @Test
  void whatCannotServeFailsAtOnceWithItsRemedy() {
    Pipeline pipeline = Pipeline.create(Pipelines.direct());
    PCollection<Sale> sales = pipeline.apply(Create.of(Sale.of("a", "1", 1.0)));
    PCollection<String> words = pipeline.apply(Create.of("a"));
    SortKey<String> itself = SortKey.ofString(word -> word);
    PCollection<KV<String, KV<List<String>, String>>> lists =
        pipeline.apply(
            Create.empty(
                KvCoder.of(
                    StringUtf8Coder.of(),
                    KvCoder.of(ListCoder.of(StringUtf8Coder.of()), StringUtf8Coder.of()))));

    assertThatThrownBy(
            () ->
                sales.apply(
                    SecondarySort.<Sale>groupByFields("shop").orderBy(SortKey.field("cost"))))
        .hasMessageContainingAll("'cost'", "price");
    assertThatThrownBy(() -> words.apply(SecondarySort.<String>groupByFields("x").orderBy(itself)))
        .hasMessageContaining("setRowSchema");
    assertThatThrownBy(
            () -> words.apply(SecondarySort.groupBy((String word) -> 0.5).orderBy(itself)))
        .hasMessageContainingAll("not deterministic", "withKeyCoder");
    assertThatThrownBy(
            () ->
                words.apply(SecondarySort.groupBy((String word) -> KV.of(word, 1)).orderBy(itself)))
        .hasMessageContaining("withKeyCoder");
    assertThatThrownBy(() -> words.apply(SecondarySort.groupBy(String::length)))
        .hasMessageContaining("orderBy");
    assertThatThrownBy(() -> lists.apply(SecondarySort.values()))
        .hasMessageContainingAll("java.util.List", "SortKey");
    assertThatThrownBy(() -> SecondarySort.values().first(0)).hasMessageContaining("first(0)");
  }

  @Test
  void anEmptyOnTimePaneComesAsFromGroupByKey(TestPipeline pipeline) {
    PCollection<KV<String, KV<Integer, String>>> input =
        pipeline
            .apply(
                TestStream.create(pairsWith(VarIntCoder.of()))
                    .addElements(at(1, 300), at(2, -4))
                    .advanceWatermarkToInfinity())
            .apply(
                Window.<KV<String, KV<Integer, String>>>into(FixedWindows.of(Duration.millis(10)))
                    .triggering(
                        AfterWatermark.pastEndOfWindow()
                            .withEarlyFirings(AfterPane.elementCountAtLeast(1)))
                    .withAllowedLateness(Duration.ZERO)
                    .discardingFiredPanes());
    GroupFn<String, KV<Integer, String>, String> describe =
        (key, sorted, out) -> out.accept(key + " " + sorted.hasNext());

    IntervalWindow window = new IntervalWindow(Instant.EPOCH, Duration.millis(10));
    KV<String, Iterable<KV<Integer, String>>> empty = KV.of("k", List.of());
    PAssert.that(input.apply(GroupByKey.create()))
        .inOnTimePane(window)
        .containsInAnyOrder(List.of(empty));
    PAssert.that(input.apply("Iterable", SecondarySort.values()))
        .inOnTimePane(window)
        .containsInAnyOrder(List.of(empty));
    PAssert.that(
            input.apply(
                "Callback",
                SecondarySort.<String, Integer, String>values()
                    .process(describe, StringUtf8Coder.of())))
        .inOnTimePane(window)
        .containsInAnyOrder("k false");
    pipeline.run().waitUntilFinish();
  }

  private static <S> Coder<KV<String, KV<S, String>>> pairsWith(Coder<S> secondaryKeys) {
    return KvCoder.of(StringUtf8Coder.of(), KvCoder.of(secondaryKeys, StringUtf8Coder.of()));
  }

  private static <S> PCollection<KV<String, KV<S, String>>> oneGroup(
      Pipeline pipeline, Coder<S> coder, List<S> keys) {
    return pipeline.apply(
        Create.of(keys.stream().map(key -> KV.of("k", KV.of(key, ""))).toList())
            .withCoder(pairsWith(coder)));
  }

  /** How users of SortValues get a descending order. */
  private static final class LargestFirstCoder extends AtomicCoder<Integer> {
    private static final long serialVersionUID = 1;

    @Override
    public void encode(Integer value, OutputStream out) throws IOException {
      BigEndianIntegerCoder.of().encode(~value, out);
    }

    @Override
    public Integer decode(InputStream in) throws IOException {
      return ~BigEndianIntegerCoder.of().decode(in);
    }
  }

  @Test
  void aCoderOfYourOwnIsRefusedUntilTheOrderIsChosen() {
    Coder<Integer> own = new LargestFirstCoder();
    for (Coder<?> coder : List.of(own, KvCoder.of(VarIntCoder.of(), NullableCoder.of(own)))) {
      assertThatThrownBy(
              () ->
                  oneGroup(Pipeline.create(Pipelines.direct()), coder, List.of())
                      .apply(SecondarySort.values()))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContainingAll("LargestFirstCoder", "secondaryKey()", "encodedBytes()");
    }
  }

  @Test
  void eitherOrderCanBeChosen(TestPipeline pipeline) {
    PCollection<KV<String, KV<Integer, String>>> input =
        oneGroup(pipeline, new LargestFirstCoder(), List.of(2, 3, 1));
    SecondarySort.Sorted<KV<String, KV<Integer, String>>, String, KV<Integer, String>> sort =
        SecondarySort.values();

    PAssert.that(lines(input.apply("Natural", sort.orderBy(SortKey.secondaryKey())), KV::getKey))
        .containsInAnyOrder("k: 1 2 3");
    PAssert.that(lines(input.apply("Encoded", sort.orderBy(SortKey.encodedBytes())), KV::getKey))
        .containsInAnyOrder("k: 3 2 1");
    pipeline.run().waitUntilFinish();
  }

  @Test
  void encodedBytesHaveNoLengthInFrontAsInSortValues(TestPipeline pipeline) {
    PCollection<KV<String, KV<String, String>>> input =
        oneGroup(pipeline, StringUtf8Coder.of(), List.of("b", "aa", "a"));

    PAssert.that(
            lines(
                input
                    .apply(GroupByKey.create())
                    .apply(
                        SortValues.create(
                            BufferedExternalSorter.options()
                                .withExternalSorterType(SorterType.NATIVE))),
                KV::getKey))
        .containsInAnyOrder("k: a aa b");
    PAssert.that(
            lines(
                input.apply(
                    SecondarySort.<String, String, String>values().orderBy(SortKey.encodedBytes())),
                KV::getKey))
        .containsInAnyOrder("k: a aa b");
    pipeline.run().waitUntilFinish();
  }
}
