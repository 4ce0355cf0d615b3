package dev.secsort.internal.beam.groups;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.sort.Batch;
import dev.secsort.internal.sort.Limit;
import dev.secsort.internal.sort.LimitFilter;
import dev.secsort.internal.sort.Records;
import dev.secsort.internal.sort.Scatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * Deals elements out to shards by the hash of their key, after dropping those that a limit rules
 * out. In the global window they are packed into large blocks. Other windows may be countless, so
 * there each block is one record.
 */
final class ShardFn<InputT> extends DoFn<InputT, KV<byte[], byte[]>> {
  private static final long serialVersionUID = 1;

  private static final int LARGEST_BLOCK = 64 << 10;

  private static final int MOST_BLOCK_MEMORY = 64 << 20;

  /** What a window's filter gets for each place of the limit, and at least 128 times that. */
  private static final int FILTER_BYTES_A_PLACE = 1 << 10;

  private final Grouping<InputT, ?, ?> grouping;
  private final Coder<BoundedWindow> windowCoder;
  private transient @Nullable Packer packer;

  @SuppressWarnings("unchecked") // It is given only windows of its own collection.
  ShardFn(Grouping<InputT, ?, ?> grouping, Coder<? extends BoundedWindow> windowCoder) {
    this.grouping = grouping;
    this.windowCoder = (Coder<BoundedWindow>) windowCoder;
  }

  @ProcessElement
  public void process(ProcessContext context, BoundedWindow window) {
    if (packer == null) {
      packer = new Packer(window instanceof GlobalWindow);
    }
    packer.add(context.element(), window);
    if (!packer.blocks.isEmpty()) {
      packer.blocks.forEach(
          block -> context.outputWithTimestamp(block, later(window, context.timestamp())));
      packer.blocks.clear();
    }
  }

  private static org.joda.time.Instant later(BoundedWindow window, org.joda.time.Instant time) {
    return time.isAfter(window.maxTimestamp()) ? time : window.maxTimestamp();
  }

  @FinishBundle
  public void finish(FinishBundleContext context) {
    if (packer != null) {
      packer.flush((block, window) -> context.output(block, window.maxTimestamp(), window));
    }
  }

  private final class Packer {
    /** Ready to go out, all in {@link #window}. */
    final List<KV<byte[], byte[]>> blocks = new ArrayList<>();

    private final GroupSettings settings = grouping.settings();
    private final Limit limit = new Limit(settings.limit(), false);
    private final Map<BoundedWindow, LimitFilter> filters = new HashMap<>();
    private final ByteSink bytes = new ByteSink();
    private final int[] records = new int[Slices.MOST_ROWS];
    private final int[] shards = new int[Slices.MOST_ROWS];
    private final boolean isGlobal;
    private final Scatter scatter;
    private final long filterBytes;

    /** In any further windows of a bundle, nothing is dropped early. */
    private final long mostFilters;

    private BoundedWindow window = GlobalWindow.INSTANCE;
    private int count;

    Packer(boolean isGlobal) {
      this.isGlobal = isGlobal;
      long blockBytes =
          Math.min(
              LARGEST_BLOCK,
              Math.min(settings.memory() / 4, MOST_BLOCK_MEMORY) / settings.shards());
      scatter = new Scatter(settings.shards(), isGlobal ? (int) blockBytes : 0);
      long forFilters = settings.memory() / 4;
      long places = Math.max(128, Math.min(limit.rows(), LimitFilter.LARGEST_LIMIT));
      filterBytes = isGlobal ? forFilters : Math.min(forFilters, FILTER_BYTES_A_PLACE * places);
      mostFilters = LimitFilter.suits(limit) ? forFilters / filterBytes : 0;
    }

    void add(InputT element, BoundedWindow itsWindow) {
      window = itsWindow;
      records[count] = grouping.writeRecord(element, bytes);
      if (++count == records.length || !isGlobal || bytes.size() > LARGEST_BLOCK) {
        send();
      }
    }

    private void send() {
      Batch batch = new Batch(bytes.bytes(), records, 0, count, 0);
      if (filters.size() < mostFilters) {
        filters.computeIfAbsent(
            window,
            unused ->
                new LimitFilter(limit, LimitFilter.EqualKeys.IN_TURN, filterBytes, this::deal));
      }
      LimitFilter filter = filters.get(window);
      if (filter == null) {
        deal(batch);
      } else {
        filter.add(batch);
      }
      count = 0;
      bytes.clear();
    }

    private void deal(Batch batch) {
      byte[] source = batch.bytes();
      for (int row = batch.from(); row < batch.to(); row++) {
        int record = batch.records()[row];
        long hash =
            Words.hash(
                source, Records.keyStart(source, record), Records.groupLength(source, record));
        shards[row] = (int) (((hash >>> 32) * settings.shards()) >>> 32);
      }
      scatter.add(batch, shards, this::addBlock);
    }

    /** The window is in the key so that {@link SparkSortFn} meets one at a time. */
    private void addBlock(int shard, byte[] page, int from, int length) {
      ByteSink shuffleKey = new ByteSink(0);
      shuffleKey.writeWord((long) shard << 48, Short.BYTES);
      Coders.encode(windowCoder, window, shuffleKey);
      blocks.add(KV.of(shuffleKey.toArray(), Arrays.copyOfRange(page, from, from + length)));
    }

    void flush(BiConsumer<KV<byte[], byte[]>, BoundedWindow> output) {
      if (count > 0) {
        send();
      }
      filters.forEach(
          (itsWindow, filter) -> {
            window = itsWindow;
            filter.flush();
            drain(output);
          });
      filters.clear();
      scatter.flush(this::addBlock);
      drain(output);
    }

    private void drain(BiConsumer<KV<byte[], byte[]>, BoundedWindow> output) {
      blocks.forEach(block -> output.accept(block, window));
      blocks.clear();
    }
  }
}
