package dev.secsort.pipeline;

import dev.secsort.bytes.ByteSink;
import dev.secsort.plan.Layout;
import dev.secsort.scratch.Extent;
import dev.secsort.scratch.Scratch;
import dev.secsort.scratch.SpillFile;
import dev.secsort.sort.Page;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.KV;

/**
 * For DirectRunner, which keeps every element on the heap: pages go to their partition's scratch
 * file, followed by each split's index of them, and a block is a reference to such an index.
 */
final class ScratchTransport implements Transport {
  private final Layout layout;
  private final Scratch scratch;
  private final Map<Integer, SpillFile> files = new ConcurrentHashMap<>();

  ScratchTransport(Layout layout, Scratch scratch) {
    this.layout = layout;
    this.scratch = scratch;
  }

  private SpillFile fileOf(int partition) {
    return files.computeIfAbsent(partition, unused -> scratch.newSpillFile());
  }

  @Override
  public Outbox outbox(int split, Consumer<KV<Integer, KV<byte[], byte[]>>> blocks) {
    return new Outbox() {
      private final Map<Integer, ByteSink> indexes = new TreeMap<>();
      private long bytesSpilled;

      @Override
      public void accept(int range, byte[] bytes, int from, int length) {
        int partition = layout.partitionOf(range);
        ByteSink index = indexes.computeIfAbsent(partition, unused -> new ByteSink());
        index.writeWord((long) range << 32, Integer.BYTES);
        write(fileOf(partition).append(bytes, from, length), index);
        bytesSpilled += length;
      }

      @Override
      public long finish() {
        indexes.forEach(
            (partition, index) -> {
              ByteSink reference = new ByteSink();
              write(fileOf(partition).append(index.bytes(), 0, index.size()), reference);
              blocks.accept(Block.of(partition, 0, split, 0, reference.toArray()));
            });
        return bytesSpilled;
      }
    };
  }

  @Override
  public Inbox inbox(int partition, PageReceiver pages) {
    SpillFile file = fileOf(partition);
    Map<Integer, List<Extent>> pagesOfRange = new TreeMap<>();
    return new Inbox() {
      @Override
      public void accept(KV<byte[], byte[]> block) {
        Extent reference = read(ByteBuffer.wrap(block.getValue()));
        ByteBuffer index = ByteBuffer.allocate(reference.length());
        file.read(reference, index.array(), 0);
        while (index.hasRemaining()) {
          pagesOfRange.computeIfAbsent(index.getInt(), range -> new ArrayList<>()).add(read(index));
        }
      }

      @Override
      public void finish() {
        pagesOfRange.forEach(
            (range, extents) -> extents.forEach(page -> pages.accept(range, Page.of(file, page))));
        // DirectRunner never retries, so the pieces can take over this space.
        file.close();
      }
    };
  }

  private static void write(Extent extent, ByteSink out) {
    out.writeWord(extent.offset(), Long.BYTES);
    out.writeWord(
        (long) extent.length() << 32 | Integer.toUnsignedLong(extent.checksum()), Long.BYTES);
  }

  private static Extent read(ByteBuffer in) {
    return new Extent(in.getLong(), in.getInt(), in.getInt());
  }
}
