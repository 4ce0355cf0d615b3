package dev.secsort.examples;

import dev.secsort.SecondarySort;
import dev.secsort.SortKey;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** Cuts each user's clicks into visits, however many clicks there are: {@code INPUT OUTPUT}. */
public final class ClickSessions {
  private static final Duration GAP = Duration.standardMinutes(30);

  private ClickSessions() {}

  /** A line of the input: a user, an ISO time and a page. */
  public record Click(String user, Instant time, String page) implements Serializable {
    static Click parse(String line) {
      String[] fields = line.split(",", -1);
      return new Click(fields[0], Instant.parse(fields[1]), fields[2]);
    }
  }

  public static void main(String[] args) {
    Pipeline pipeline =
        Pipeline.create(
            PipelineOptionsFactory.fromArgs(Arrays.copyOfRange(args, 2, args.length)).create());
    pipeline
        .apply(TextIO.read().from(args[0]))
        .apply(MapElements.into(TypeDescriptor.of(Click.class)).via(Click::parse))
        .apply(
            SecondarySort.groupBy(Click::user)
                .orderBy(SortKey.ofInstant(Click::time))
                .process(ClickSessions::visits, StringUtf8Coder.of()))
        .apply(TextIO.write().to(args[1]).withoutSharding());
    pipeline.run().waitUntilFinish();
  }

  private static void visits(String user, Iterator<Click> clicks, Consumer<String> output) {
    Click first = clicks.next();
    Click last = first;
    while (clicks.hasNext()) {
      Click click = clicks.next();
      if (click.time().isAfter(last.time().plus(GAP))) {
        output.accept(user + "," + first.page() + "," + last.page());
        first = click;
      }
      last = click;
    }
    output.accept(user + "," + first.page() + "," + last.page());
  }
}
