package dev.secsort.examples;

import static org.apache.beam.sdk.values.TypeDescriptors.integers;
import static org.apache.beam.sdk.values.TypeDescriptors.kvs;
import static org.apache.beam.sdk.values.TypeDescriptors.strings;

import dev.secsort.SecondarySort;
import java.util.Arrays;
import java.util.StringJoiner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.KV;

/** Reads lines of a year, a month and a value, and writes one line a year: {@code INPUT OUTPUT}. */
public final class YearMonth {
  private YearMonth() {}

  public static void main(String[] args) {
    Pipeline pipeline =
        Pipeline.create(
            PipelineOptionsFactory.fromArgs(Arrays.copyOfRange(args, 2, args.length)).create());
    pipeline
        .apply(TextIO.read().from(args[0]))
        .apply(MapElements.into(kvs(integers(), kvs(integers(), strings()))).via(YearMonth::parse))
        .apply(SecondarySort.values())
        .apply(MapElements.into(strings()).via(YearMonth::format))
        .apply(TextIO.write().to(args[1]).withoutSharding());
    pipeline.run().waitUntilFinish();
  }

  private static KV<Integer, KV<Integer, String>> parse(String line) {
    String[] fields = line.split(",", -1);
    return KV.of(Integer.parseInt(fields[0]), KV.of(Integer.parseInt(fields[1]), fields[2]));
  }

  private static String format(KV<Integer, Iterable<KV<Integer, String>>> year) {
    StringJoiner line = new StringJoiner(",", year.getKey() + "\t", "");
    year.getValue().forEach(month -> line.add(month.getKey() + ":" + month.getValue()));
    return line.toString();
  }
}
