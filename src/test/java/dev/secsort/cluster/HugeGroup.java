package dev.secsort.cluster;

import dev.secsort.SecondarySort;
import dev.secsort.SortKey;
import dev.secsort.testing.Pipelines;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.TypeDescriptors;

/**
 * Streams one group of {@code ROWS} scrambled numbers through a callback, on local Spark with no
 * special option. The callback emits every one again, and the run fails unless all are in order.
 */
public final class HugeGroup {
  /** A prime, so that multiplying by it permutes the numbers below any smaller count. */
  private static final long SCRAMBLE = 2_147_483_647L;

  private HugeGroup() {}

  public static void main(String[] args) {
    long rows = Long.parseLong(args[0]);
    Pipeline pipeline = Pipeline.create(Pipelines.spark("SparkRunner"));
    pipeline
        .apply(GenerateSequence.from(0).to(rows))
        .apply(
            MapElements.into(TypeDescriptors.longs()).via(row -> row * SCRAMBLE % rows - rows / 2))
        .apply(
            SecondarySort.groupBy((Long unused) -> "all")
                .orderBy(SortKey.ofLong(number -> number))
                .process(
                    (key, numbers, output) -> {
                      for (long expected = -rows / 2; numbers.hasNext(); expected++) {
                        if (numbers.next() != expected) {
                          throw new IllegalStateException(expected + " is out of order");
                        }
                        output.accept(expected);
                      }
                    },
                    VarLongCoder.of()))
        .apply(Count.globally())
        .apply(MapElements.into(TypeDescriptors.strings()).via(count -> count + " in order"))
        .apply(TextIO.write().to(args[1]).withoutSharding());
    pipeline.run().waitUntilFinish();
  }
}
