package dev.secsort.internal.beam.groups;

import dev.secsort.internal.beam.Engine;
import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.ByteSource;
import dev.secsort.internal.sort.Records;
import java.util.Arrays;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.jspecify.annotations.Nullable;

/**
 * The graph of the library's transforms: {@code Pack -> shuffle -> SortGroups}.
 *
 * <p>With bounded input and one pane a window, many groups share a shuffle key, a <em>shard</em>,
 * so that the runner moves a few large blocks in place of every element. Otherwise the shuffle key
 * is the group's own, and the runner's windows, triggers and timestamps work on it as they always
 * do.
 */
public final class GroupSort {
  private static final Coder<KV<byte[], byte[]>> BLOCKS =
      KvCoder.of(ByteArrayCoder.of(), ByteArrayCoder.of());

  private GroupSort() {}

  public static <InputT, K, T, OutputT> PCollection<OutputT> expand(
      PCollection<InputT> input,
      Grouping<InputT, K, T> grouping,
      GroupStep<K, T, OutputT> step,
      Coder<OutputT> outputCoder) {
    boolean sharded = canShard(input);
    Coder<? extends BoundedWindow> windows =
        input.getWindowingStrategy().getWindowFn().windowCoder();
    PCollection<KV<byte[], byte[]>> blocks =
        input
            .apply(
                "Pack",
                ParDo.of(sharded ? new ShardFn<>(grouping, windows) : new KeyFn<>(grouping)))
            .setCoder(BLOCKS);
    PCollection<OutputT> output =
        sharded && Engine.canStreamSparkState(input.getPipeline().getOptions())
            ? blocks.apply("SortGroups", ParDo.of(new SparkSortFn<>(grouping, step, outputCoder)))
            : blocks
                .apply("GroupBlocks", GroupByKey.create())
                .apply("SortGroups", ParDo.of(new SortFn<>(grouping, step)));
    return output.setCoder(outputCoder);
  }

  /** Whether each window has one pane, whose time does not depend on its elements. */
  private static boolean canShard(PCollection<?> input) {
    WindowingStrategy<?, ?> windowing = input.getWindowingStrategy();
    return input.isBounded() == PCollection.IsBounded.BOUNDED
        && !windowing.needsMerge()
        && windowing.getTrigger() instanceof DefaultTrigger
        && windowing.getTimestampCombiner() == TimestampCombiner.END_OF_WINDOW;
  }

  /** Makes each element a block of one record, under its group's own key. */
  private static final class KeyFn<InputT> extends DoFn<InputT, KV<byte[], byte[]>> {
    private static final long serialVersionUID = 1;

    private final Grouping<InputT, ?, ?> grouping;

    KeyFn(Grouping<InputT, ?, ?> grouping) {
      this.grouping = grouping;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      ByteSink record = new ByteSink();
      grouping.writeRecord(context.element(), record);
      int keyStart = Records.keyStart(record.bytes(), 0);
      byte[] key =
          Arrays.copyOfRange(
              record.bytes(), keyStart, keyStart + Records.groupLength(record.bytes(), 0));
      context.output(KV.of(key, record.toArray()));
    }
  }

  /** Sorts all that the shuffle gave one key, and runs the step on each group in it. */
  private static final class SortFn<K, T, OutputT>
      extends DoFn<KV<byte[], Iterable<byte[]>>, OutputT> {
    private static final long serialVersionUID = 1;

    private final Grouping<?, K, T> grouping;
    private final GroupStep<K, T, OutputT> step;
    private transient @Nullable SortedGroups<K, T> reused;

    SortFn(Grouping<?, K, T> grouping, GroupStep<K, T, OutputT> step) {
      this.grouping = grouping;
      this.step = step;
    }

    @ProcessElement
    public void process(ProcessContext context) throws Exception {
      if (reused == null) {
        reused = new SortedGroups<>(grouping);
      }
      try (SortedGroups<K, T> groups = reused) {
        context.element().getValue().forEach(groups::add);
        if (!groups.next()) {
          step.run(emptyPane(context.element().getKey()), context::output);
          return;
        }
        do {
          step.run(groups, context::output);
        } while (groups.next());
      }
    }

    /** A shard has one pane, never empty, so this shuffle key is a group's own. */
    private Group<K, T> emptyPane(byte[] shuffleKey) {
      ByteSource key = new ByteSource().over(shuffleKey, 0, shuffleKey.length);
      return new Group.Empty<>(Coders.decode(grouping.keyed().keyCoder(), key));
    }
  }
}
