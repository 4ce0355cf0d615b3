package dev.secsort.internal.beam.files;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.job.plan.LongRowGate;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.job.plan.Split;
import dev.secsort.internal.job.read.Rejects;
import dev.secsort.internal.job.read.SplitReader;
import dev.secsort.internal.job.read.SplitReport;
import dev.secsort.internal.sort.Batch;
import dev.secsort.internal.sort.PreShuffleFilter;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.sort.Scatter;
import dev.secsort.job.JobListener;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * Reads one split, deals its records out by range, and gives the blocks, ending with its report.
 */
final class SplitSender implements AutoCloseable {
  private static final long PROGRESS_BYTES = 1 << 20;

  /** The body of a split's block for {@link Block#REPORTS}. */
  record Receipt(SplitReport report, RowCount dropped, long bytesSpilled) implements Serializable {}

  private final Run run;
  private final Plan plan;
  private final Split split;
  private final LongRowGate.Pass pass;
  private final SplitReader reader;
  private final Scatter scatter;
  private final Transport.Outbox outbox;
  private final @Nullable PreShuffleFilter filter;

  private final int[] ranges = new int[Slices.MOST_ROWS];
  private final Queue<KV<Integer, KV<byte[], byte[]>>> ready = new ArrayDeque<>();

  private final long[] lineBytes;
  private long bytesReported;
  private boolean finished;

  SplitSender(Run run, Split split) {
    this.run = run;
    this.plan = run.plan();
    this.split = split;
    lineBytes = new long[plan.layout().ranges()];
    Rejects rejects =
        run.destination().rejects() == null
            ? null
            : new Rejects(run.workspace().newPath("rejects"));

    scatter = run.borrowScatter();
    outbox = run.transport().outbox(split.index(), ready::add);
    filter =
        plan.operators().thinning().newFilter(plan.layout().filterBytes(), this::deal).orElse(null);
    Consumer<Batch> dealer = run.assembly().needsSizes() ? this::dealAndMeasure : this::deal;
    pass = run.longRows().newPass();
    reader =
        new SplitReader(
            plan.input(),
            split,
            rejects,
            pass::watch,
            plan.checksTexts(),
            filter == null ? dealer : filter::add);
  }

  /** The next block, or null after the last. */
  @Nullable KV<Integer, KV<byte[], byte[]>> next() {
    while (ready.isEmpty() && !finished) {
      if (run.isPointless(split.index()) || !reader.advance()) {
        finish();
      }
      reportProgress();
    }
    return ready.poll();
  }

  private void deal(Batch records) {
    plan.boundaries().classify(records, ranges);
    scatter.add(records, ranges, outbox);
  }

  /** With no filter between, a batch's rows are those that the reader is at. */
  private void dealAndMeasure(Batch batch) {
    deal(batch);
    Slices texts = reader.texts().get(0);
    for (int row = batch.from(); row < batch.to(); row++) {
      lineBytes[ranges[row]] += texts.length(row) + 1;
    }
  }

  private void reportProgress() {
    long fresh = reader.bytesRead() - bytesReported;
    if (fresh >= PROGRESS_BYTES || finished) {
      run.listener().advance(JobListener.Phase.READING, fresh / (1.0 + run.inputBytes()));
      bytesReported += fresh;
    }
  }

  private void finish() {
    finished = true;
    if (filter != null) {
      filter.flush();
    }
    scatter.flush(outbox);
    run.assembly().expect(split.index(), lineBytes);
    run.returnScatter(scatter);
    long bytesSpilled = outbox.finish();
    SplitReport report = reader.report();
    if (report.failure() != null) {
      run.noteBadRowIn(split.index());
      for (int partition = 0; partition < plan.layout().partitions(); partition++) {
        ready.add(Block.of(partition, Block.GIVE_UP, split.index(), 0, new byte[0]));
      }
    }
    Receipt receipt =
        new Receipt(report, filter == null ? new RowCount() : filter.dropped(), bytesSpilled);
    ready.add(Block.of(Block.REPORTS, 0, split.index(), 0, Serial.toBytes(receipt)));
  }

  @Override
  public void close() {
    try (pass) {
      reader.close();
    }
  }
}
