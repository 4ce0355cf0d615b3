package dev.secsort.internal.beam.groups;

import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.internal.bytes.ByteSink;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.values.KV;
import org.apache.hadoop.io.IntWritable;
import org.junit.jupiter.api.Test;

class RecordSizesTest {
  private record Reading(int year, int month, int value) implements Serializable {}

  private static int serialized(int count) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      for (int i = 0; i < count; i++) {
        out.writeObject(new Reading(2014, 11, 25));
      }
    }
    return bytes.size();
  }

  private static int written(IntWritable... fields) throws IOException {
    DataOutputStream out = new DataOutputStream(OutputStream.nullOutputStream());
    for (IntWritable field : fields) {
      field.write(out);
    }
    return out.size();
  }

  private static int ours() {
    KvCoder<Integer, Integer> months = KvCoder.of(VarIntCoder.of(), VarIntCoder.of());
    Grouping<KV<Integer, KV<Integer, Integer>>, Integer, KV<Integer, Integer>> grouping =
        new Grouping<>(
            new Keying.Keyed<>(KV::getKey, VarIntCoder.of(), KV::getValue, months),
            List.of(
                new KeyWriters(false, false)
                    .ofCoder(VarIntCoder.of())
                    .<KV<Integer, Integer>>after(KV::getKey)),
            GroupSettings.DEFAULT);
    KV<Integer, KV<Integer, Integer>> reading = KV.of(2014, KV.of(11, 25));
    ByteSink record = new ByteSink();
    grouping.writeRecord(reading, record);
    return record.size();
  }

  @Test
  void theDocsGiveTheMeasuredSizes() throws IOException {
    int writables = written(new IntWritable(2014), new IntWritable(11), new IntWritable(25));

    assertThat(Files.readString(Path.of("docs/from-hadoop.md")))
        .contains(
            "`IntWritable`s | " + writables + " |",
            "order and value | " + ours() + " |",
            "long stream | " + (serialized(2) - serialized(1)) + " |",
            "record alone | " + serialized(1) + " |");
  }
}
