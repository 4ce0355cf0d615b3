package dev.secsort.pipeline;

import dev.secsort.bytes.ByteSink;
import dev.secsort.bytes.Words;
import dev.secsort.plan.Layout;
import dev.secsort.scratch.Extent;
import dev.secsort.scratch.Scratch;
import dev.secsort.scratch.SpillFile;
import dev.secsort.sort.Page;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.beam.sdk.values.KV;

/**
 * For DirectRunner, which keeps every element on the heap: pages go to their partition's scratch
 * file, followed by each split's index of them, and a block is a reference to such an index.
 */
final class ScratchTransport implements Transport {
  /** A file system takes few large writes much faster than many small ones. */
  private static final int LARGEST_BUNDLE = 128 << 10;

  private final Layout layout;
  private final Scratch scratch;

  private final int bundleBytes;
  private final Map<Integer, SpillFile> files = new ConcurrentHashMap<>();
  private final Queue<Bundle[]> idleBundles = new ConcurrentLinkedQueue<>();

  ScratchTransport(Layout layout, Scratch scratch) {
    this.layout = layout;
    this.scratch = scratch;

    bundleBytes = (int) Math.min(LARGEST_BUNDLE, layout.taskBytes() / 8 / layout.partitions());
  }

  private SpillFile fileOf(int partition) {
    return files.computeIfAbsent(partition, unused -> scratch.newSpillFile());
  }

  @Override
  public Outbox outbox(int split, Consumer<KV<Integer, KV<byte[], byte[]>>> blocks) {
    Bundle[] bundles =
        Objects.requireNonNullElseGet(
            idleBundles.poll(),
            () ->
                IntStream.range(0, layout.partitions())
                    .mapToObj(Bundle::new)
                    .toArray(Bundle[]::new));
    return new Outbox() {
      private long bytesSpilled;

      @Override
      public void accept(int range, byte[] bytes, int from, int length) {
        bundles[layout.partitionOf(range)].add(range, bytes, from, length);
        bytesSpilled += length;
      }

      @Override
      public long finish() {
        for (Bundle bundle : bundles) {
          bundle
              .finish()
              .ifPresent(index -> blocks.accept(Block.of(bundle.partition, 0, split, 0, index)));
        }
        idleBundles.add(bundles);
        return bytesSpilled;
      }
    };
  }

  /** One split's pages for one partition, of which the latest wait to be written together. */
  private final class Bundle {
    /** In the index, a page is its range, length, checksum and offset. */
    static final int ENTRY_BYTES = 3 * Integer.BYTES + Long.BYTES;

    final int partition;
    private final ByteSink waiting = new ByteSink(bundleBytes);
    private final ByteSink index = new ByteSink();
    private int indexWritten;

    Bundle(int partition) {
      this.partition = partition;
    }

    void add(int range, byte[] bytes, int from, int length) {
      if (waiting.size() + length > bundleBytes) {
        write(waiting.bytes(), 0, waiting.size());
      }
      index.writeWord((long) range << 32, Integer.BYTES);
      describe(new Extent(waiting.size(), length, Extent.checksum(bytes, from, length)), index);
      if (length > bundleBytes) {
        write(bytes, from, length);
      } else {
        waiting.write(bytes, from, length);
      }
    }

    /** Writes the pages last indexed, whose offsets in the file are only now known. */
    private void write(byte[] bytes, int from, int length) {
      long offset = length == 0 ? 0 : fileOf(partition).appendUnchecked(bytes, from, length);
      for (; indexWritten < index.size(); indexWritten += ENTRY_BYTES) {
        int at = indexWritten + ENTRY_BYTES - Long.BYTES;
        Words.putBigEndian(index.bytes(), at, offset + Words.bigEndian(index.bytes(), at));
      }
      waiting.clear();
    }

    /** Gives a reference to the index, if there were any pages, and is ready for another split. */
    Optional<byte[]> finish() {
      if (index.size() == 0) {
        return Optional.empty();
      }
      write(waiting.bytes(), 0, waiting.size());

      ByteSink reference = new ByteSink();
      describe(fileOf(partition).append(index.bytes(), 0, index.size()), reference);
      index.clear();
      indexWritten = 0;

      return Optional.of(reference.toArray());
    }
  }

  @Override
  public Inbox inbox(int partition, PageReceiver pages) {
    idleBundles.clear();
    SpillFile file = fileOf(partition);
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
            pages.accept(firstRange + i, Page.of(file, page));
          }
        }
        // DirectRunner never retries, so the output can take over this space.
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
