package example;

import dev.secsort.SecondarySort;
import dev.secsort.SortFiles;
import dev.secsort.SortKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;

/** Uses each public transform once, writing its results into the folder that it is given. */
public final class UseSecsort {
  private UseSecsort() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    Files.writeString(folder.resolve("in.tsv"), "b\t10\na\t300\nb\t8\na\t-1\n");

    Pipeline pipeline = Pipeline.create();
    PCollection<KV<String, KV<Integer, String>>> pairs =
        pipeline.apply(
            Create.of(
                KV.of("k", KV.of(300, "c")),
                KV.of("k", KV.of(-1, "a")),
                KV.of("k", KV.of(8, "b"))));
    pairs
        .apply("Values", SecondarySort.values())
        .apply(MapElements.into(TypeDescriptors.strings()).via(group -> "" + group.getValue()))
        .apply("WriteValues", TextIO.write().to(folder + "/values").withoutSharding());
    pairs
        .apply(
            "Largest",
            SecondarySort.<String, Integer, String>values()
                .orderBy(SortKey.<Integer, String>secondaryKey().descending())
                .first(1)
                .process(
                    (key, sorted, out) -> out.accept(sorted.next().getValue()),
                    StringUtf8Coder.of()))
        .apply("WriteLargest", TextIO.write().to(folder + "/largest").withoutSharding());
    pipeline.apply(SortFiles.from(folder + "/in.tsv").withCollect("2").to(folder + "/files"));
    pipeline.run().waitUntilFinish();
  }
}
