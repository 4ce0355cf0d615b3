package dev.secsort.internal.beam.groups;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * Sorts shards on Spark in batch mode, without GroupByKey, which there holds a key's values on the
 * heap, and without one long call, whose whole output Spark would hold too.
 *
 * <p>For a DoFn that has a timer and wants its input sorted by time, Spark streams each key from
 * the shuffle as one bundle, and fires timers before that bundle ends. So blocks go into the sorter
 * as they come, and a timer that sets itself again hands out a little of the output at a time.
 */
final class SparkSortFn<K, T, OutputT> extends DoFn<KV<byte[], byte[]>, OutputT> {
  private static final long serialVersionUID = 1;
  private static final String EMIT = "emit";

  private static final int GROUPS_A_FIRING = 64;
  private static final int BYTES_A_FIRING = 1 << 20;

  @TimerId(EMIT)
  @SuppressWarnings("unused") // Beam reads it.
  private final TimerSpec emitSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

  private final Grouping<?, K, T> grouping;
  private final GroupStep<K, T, OutputT> step;
  private final Coder<OutputT> outputCoder;
  private transient @Nullable Shard reused;
  private transient boolean isOpen;

  SparkSortFn(Grouping<?, K, T> grouping, GroupStep<K, T, OutputT> step, Coder<OutputT> coder) {
    this.grouping = grouping;
    this.step = step;
    this.outputCoder = coder;
  }

  private Shard shard() {
    if (reused == null) {
      reused = new Shard();
    }
    return reused;
  }

  @RequiresTimeSortedInput
  @ProcessElement
  public void process(ProcessContext context, BoundedWindow window, @TimerId(EMIT) Timer timer) {
    if (!isOpen) {
      isOpen = true;
      timer.set(window.maxTimestamp());
    }
    shard().groups.add(context.element().getValue());
  }

  @OnTimer(EMIT)
  public void emit(OnTimerContext context, BoundedWindow window, @TimerId(EMIT) Timer timer)
      throws Exception {
    List<BoundedWindow> windows = List.of(window);
    Consumer<OutputT> output =
        value ->
            context.outputWindowedValue(
                value, window.maxTimestamp(), windows, PaneInfo.ON_TIME_AND_ONLY_FIRING);
    if (shard().emitSome(output)) {
      timer.set(window.maxTimestamp());
    } else {
      close();
    }
  }

  /** Anywhere but on Spark, what is held here would be lost or mixed with another key's. */
  @FinishBundle
  public void requireFinished() {
    if (isOpen) {
      throw new IllegalStateException(
          "this pipeline was built for SparkRunner; set its runner before applying SecondarySort");
    }
  }

  /** Spark calls this after each key, and after a failure, and then uses the DoFn again. */
  @Teardown
  public void close() {
    if (isOpen) {
      isOpen = false;
      shard().close();
    }
  }

  private final class Shard {
    final SortedGroups<K, T> groups = new SortedGroups<>(grouping);

    /** All but the first of a callback's outputs wait here, where their size is known. */
    private final StoredValues.Writer surplus = new StoredValues.Writer(grouping.settings());

    private Iterator<Iterable<OutputT>> waiting = Collections.emptyIterator();
    private long outputsOfGroup;

    /** Says whether there may be more. */
    boolean emitSome(Consumer<OutputT> output) throws Exception {
      if (waiting.hasNext()) {
        waiting.next().forEach(output);
        return true;
      }
      surplus.discard();
      Consumer<OutputT> rationed =
          value -> {
            if (outputsOfGroup++ == 0) {
              output.accept(value);
            } else {
              Coders.encode(outputCoder, value, surplus.next());
            }
          };
      long lastByte = groups.bytesPassed() + BYTES_A_FIRING;
      for (int count = 0; count < GROUPS_A_FIRING && groups.bytesPassed() < lastByte; count++) {
        if (!groups.next()) {
          return false;
        }
        outputsOfGroup = 0;
        step.run(groups, rationed);
        if (outputsOfGroup > 1) {
          waiting = surplus.finish(outputCoder).byPage();
          break;
        }
      }
      return true;
    }

    void close() {
      waiting = Collections.emptyIterator();
      surplus.discard();
      groups.close();
    }
  }
}
