package dev.secsort.examples;

import dev.secsort.SecondarySort;
import dev.secsort.SortKey;
import java.math.BigDecimal;
import java.util.Arrays;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Instant;

/** Keeps each account's latest balance, from lines of an account, a time and a balance. */
public final class LatestRow {
  private static final Schema SCHEMA =
      Schema.builder()
          .addStringField("account")
          .addDateTimeField("time")
          .addDecimalField("balance")
          .build();

  private LatestRow() {}

  public static void main(String[] args) {
    Pipeline pipeline =
        Pipeline.create(
            PipelineOptionsFactory.fromArgs(Arrays.copyOfRange(args, 2, args.length)).create());
    pipeline
        .apply(TextIO.read().from(args[0]))
        .apply(MapElements.into(TypeDescriptors.rows()).via(LatestRow::parse))
        .setRowSchema(SCHEMA)
        .apply(
            SecondarySort.<Row>groupByFields("account")
                .orderBy(SortKey.field("time").descending())
                .first(1))
        .apply(MapElements.into(TypeDescriptors.strings()).via(LatestRow::format))
        .apply(TextIO.write().to(args[1]).withoutSharding());
    pipeline.run().waitUntilFinish();
  }

  private static Row parse(String line) {
    String[] fields = line.split(",", -1);
    return Row.withSchema(SCHEMA)
        .addValues(fields[0], Instant.parse(fields[1]), new BigDecimal(fields[2]))
        .build();
  }

  private static String format(KV<Row, Iterable<Row>> account) {
    Row latest = account.getValue().iterator().next();
    return latest.getString("account") + "," + latest.getDecimal("balance");
  }
}
