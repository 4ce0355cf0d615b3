package dev.secsort.benchmark;

import dev.secsort.SecondarySort;
import java.util.Arrays;
import java.util.StringJoiner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.BigEndianIntegerCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.extensions.sorter.BufferedExternalSorter;
import org.apache.beam.sdk.extensions.sorter.ExternalSorter.Options.SorterType;
import org.apache.beam.sdk.extensions.sorter.SortValues;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * One pipeline with either the textbook GroupByKey and SortValues or the library in its middle:
 * {@code textbook|library IN OUT [BEAM_OPTION...]}. It groups tab-separated lines by their first
 * field and orders them by the integer in their second, which SortValues needs to be positive.
 * Groups come out in no particular order.
 */
public final class BeamSort {
  private BeamSort() {}

  public static void main(String[] args) {
    Pipeline pipeline =
        Pipeline.create(
            PipelineOptionsFactory.fromArgs(Arrays.copyOfRange(args, 3, args.length)).create());
    PCollection<KV<String, KV<Integer, String>>> pairs =
        pipeline
            .apply(TextIO.read().from(args[1]))
            .apply(ParDo.of(new ParseFn()))
            .setCoder(
                KvCoder.of(
                    StringUtf8Coder.of(),
                    KvCoder.of(BigEndianIntegerCoder.of(), StringUtf8Coder.of())));
    PCollection<KV<String, Iterable<KV<Integer, String>>>> groups =
        args[0].equals("library")
            ? pairs.apply(SecondarySort.values())
            : pairs
                .apply(GroupByKey.create())
                .apply(
                    SortValues.create(
                        BufferedExternalSorter.options()
                            .withExternalSorterType(SorterType.NATIVE)));
    groups.apply(ParDo.of(new FormatFn())).apply(TextIO.write().to(args[2] + "/part"));
    pipeline.run().waitUntilFinish();
  }

  private static final class ParseFn extends DoFn<String, KV<String, KV<Integer, String>>> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(ProcessContext context) {
      String[] fields = context.element().split("\t", -1);
      context.output(KV.of(fields[0], KV.of(Integer.parseInt(fields[1]), fields[2])));
    }
  }

  private static final class FormatFn
      extends DoFn<KV<String, Iterable<KV<Integer, String>>>, String> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(ProcessContext context) {
      StringJoiner line = new StringJoiner(",", context.element().getKey() + "\t", "");
      context.element().getValue().forEach(value -> line.add(value.getKey().toString()));
      context.output(line.toString());
    }
  }
}
