package dev.secsort.internal.beam.files;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.job.plan.Layout;
import dev.secsort.internal.scratch.BufferedSpill;
import dev.secsort.internal.scratch.Extent;
import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.scratch.SpillFile;
import dev.secsort.internal.sort.Page;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.values.KV;

/**
 * For DirectRunner, which keeps every element on the heap: pages go to their partition's scratch
 * file, followed by each split's index of them, and a block is a reference to such an index.
 */
final class ScratchTransport implements Transport {
  private static final int SMALLEST_BUFFER = 4 << 10;

  private final Layout layout;
  private final Scratch scratch;
  private final int bufferBytes;
  private final Map<Integer, BufferedSpill> files = new ConcurrentHashMap<>();

  ScratchTransport(Layout layout, Scratch scratch) {
    this.layout = layout;
    this.scratch = scratch;
    long share = Math.min(layout.taskBytes() / 4, 8L * layout.splitBytes()) / layout.partitions();
    bufferBytes =
        (int)
            Long.highestOneBit(
                Math.max(SMALLEST_BUFFER, Math.min(SpillFile.LARGEST_TRANSFER, share)));
  }

  private BufferedSpill fileOf(int partition) {
    return files.computeIfAbsent(
        partition, unused -> new BufferedSpill(scratch.newSpillFile(), bufferBytes));
  }

  @Override
  public Outbox outbox(int split, Consumer<KV<Integer, KV<byte[], byte[]>>> blocks) {
    return new Outbox() {
      /** For each partition, each page's range and extent. */
      private final ByteSink[] indexes =
          Stream.generate(ByteSink::new).limit(layout.partitions()).toArray(ByteSink[]::new);

      private long bytesSpilled;

      @Override
      public void accept(int range, byte[] bytes, int from, int length) {
        int partition = layout.partitionOf(range);
        indexes[partition].writeWord((long) range << 32, Integer.BYTES);
        describe(fileOf(partition).append(bytes, from, length), indexes[partition]);
        bytesSpilled += length;
      }

      @Override
      public long finish() {
        for (int partition = 0; partition < indexes.length; partition++) {
          ByteSink index = indexes[partition];
          if (index.size() > 0) {
            ByteSink reference = new ByteSink();
            describe(fileOf(partition).append(index.bytes(), 0, index.size()), reference);
            blocks.accept(Block.of(partition, 0, split, 0, reference.toArray()));
          }
        }
        return bytesSpilled;
      }
    };
  }

  @Override
  public Inbox inbox(int partition, PageReceiver pages) {
    SpillFile file = fileOf(partition).finish();
    int firstRange = layout.firstRangeOf(partition);
    List<List<Extent>> pagesOfRange = new ArrayList<>();
    for (int range = firstRange; range < layout.firstRangeOf(partition + 1); range++) {
      pagesOfRange.add(new ArrayList<>());
    }
    return new Inbox() {
      @Override
      public void accept(KV<byte[], byte[]> block) {
        Extent reference = extentOf(ByteBuffer.wrap(block.getValue()));
        ByteBuffer index = ByteBuffer.allocate(reference.length());
        file.read(reference, index.array(), 0);
        while (index.hasRemaining()) {
          pagesOfRange.get(index.getInt() - firstRange).add(extentOf(index));
        }
      }

      @Override
      public void finish() {
        for (int i = 0; i < pagesOfRange.size(); i++) {
          for (Extent page : pagesOfRange.get(i)) {
            // DirectRunner never retries, so a range that spills can take its own place.
            pages.accept(firstRange + i, new Page.Spent(file, page));
          }
        }
      }

      @Override
      public void close() {
        file.close();
      }
    };
  }

  private static void describe(Extent extent, ByteSink out) {
    out.writeWord(
        (long) extent.length() << 32 | Integer.toUnsignedLong(extent.checksum()), Long.BYTES);
    out.writeWord(extent.offset(), Long.BYTES);
  }

  private static Extent extentOf(ByteBuffer in) {
    long lengthAndChecksum = in.getLong();
    return new Extent(in.getLong(), (int) (lengthAndChecksum >>> 32), (int) lengthAndChecksum);
  }
}
