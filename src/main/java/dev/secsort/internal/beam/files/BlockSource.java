package dev.secsort.internal.beam.files;

import dev.secsort.internal.job.plan.Plan;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * Reads some of a plan's splits as {@link Block}s. It is a source, not a DoFn, because Spark pulls
 * from a source one element at a time but holds all that one DoFn call emits.
 */
final class BlockSource extends BoundedSource<KV<Integer, KV<byte[], byte[]>>> {
  private static final long serialVersionUID = 1;

  private final StepContext context;
  private final int firstSplit;
  private final int endSplit;
  private final long splitBytes;

  BlockSource(StepContext context, Plan plan) {
    this(context, 0, plan.splits().size(), plan.layout().splitBytes());
  }

  private BlockSource(StepContext context, int firstSplit, int endSplit, long splitBytes) {
    this.context = context;
    this.firstSplit = firstSplit;
    this.endSplit = endSplit;
    this.splitBytes = splitBytes;
  }

  /** Always into the plan's splits, so that a retry reads exactly what the first attempt did. */
  @Override
  public List<BlockSource> split(long desiredBundleSizeBytes, PipelineOptions options) {
    return IntStream.range(firstSplit, endSplit)
        .mapToObj(split -> new BlockSource(context, split, split + 1, splitBytes))
        .toList();
  }

  @Override
  public long getEstimatedSizeBytes(PipelineOptions options) {
    return (endSplit - firstSplit) * splitBytes;
  }

  @Override
  public Coder<KV<Integer, KV<byte[], byte[]>>> getOutputCoder() {
    return Block.CODER;
  }

  @Override
  public BoundedReader<KV<Integer, KV<byte[], byte[]>>> createReader(PipelineOptions options) {
    return new BlockReader(context.run());
  }

  private final class BlockReader extends BoundedReader<KV<Integer, KV<byte[], byte[]>>> {
    private final Run run;
    private int nextSplit = firstSplit;
    private @Nullable SplitSender sender;
    private @Nullable KV<Integer, KV<byte[], byte[]>> current;

    BlockReader(Run run) {
      this.run = run;
    }

    @Override
    public boolean start() {
      return advance();
    }

    @Override
    public boolean advance() {
      return context.guard(run, this::pull);
    }

    private boolean pull() {
      current = sender == null ? null : sender.next();
      while (current == null && nextSplit < endSplit) {
        close();
        sender = new SplitSender(run, run.plan().splits().get(nextSplit++));
        current = sender.next();
      }
      return current != null;
    }

    @Override
    public KV<Integer, KV<byte[], byte[]>> getCurrent() {
      if (current == null) {
        throw new NoSuchElementException();
      }
      return current;
    }

    @Override
    public BlockSource getCurrentSource() {
      return BlockSource.this;
    }

    @Override
    public void close() {
      if (sender != null) {
        sender.close();
        sender = null;
      }
    }
  }
}
