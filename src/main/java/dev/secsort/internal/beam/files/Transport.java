package dev.secsort.internal.beam.files;

import dev.secsort.internal.sort.Page;
import dev.secsort.internal.sort.Scatter;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.KV;

/** How pages travel in {@link Block}s. This is the one seam at which runners differ. */
interface Transport {

  /** Turns one split's pages into blocks. */
  interface Outbox extends Scatter.PageSink {

    /** Sends any blocks held back, and returns the bytes that were written to scratch files. */
    long finish();
  }

  /** Takes a partition's pages in the order of their ranges, and then of the input. */
  interface PageReceiver {
    void accept(int range, Page page);
  }

  /** Turns one partition's blocks, which it is given in order, back into pages. */
  interface Inbox extends AutoCloseable {
    void accept(KV<byte[], byte[]> block);

    /** Delivers any pages held back. */
    default void finish() {}

    /** Frees the space of the pages, once they have been sorted. */
    @Override
    default void close() {}
  }

  Outbox outbox(int split, Consumer<KV<Integer, KV<byte[], byte[]>>> blocks);

  Inbox inbox(int partition, PageReceiver pages);
}
