package dev.secsort.internal.beam.files;

import dev.secsort.internal.job.plan.Layout;
import dev.secsort.internal.sort.Page;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.KV;

/** For Spark and Dataflow: each block is one page, and its bytes go through their shuffle. */
record ShuffleTransport(Layout layout) implements Transport {

  @Override
  public Outbox outbox(int split, Consumer<KV<Integer, KV<byte[], byte[]>>> blocks) {
    return new Outbox() {
      private long sequence;

      @Override
      public void accept(int range, byte[] bytes, int from, int length) {
        byte[] page = Arrays.copyOfRange(bytes, from, from + length);
        blocks.accept(Block.of(layout.partitionOf(range), range, split, sequence++, page));
      }

      @Override
      public long finish() {
        return 0;
      }
    };
  }

  @Override
  public Inbox inbox(int partition, PageReceiver pages) {
    return block ->
        pages.accept(Block.range(block), Page.of(block.getValue(), 0, block.getValue().length));
  }
}
