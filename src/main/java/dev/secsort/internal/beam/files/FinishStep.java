package dev.secsort.internal.beam.files;

import dev.secsort.error.SortException;
import dev.secsort.internal.job.finish.PartitionFinisher;
import dev.secsort.internal.job.finish.Segment;
import dev.secsort.internal.job.plan.LongRowGate;
import dev.secsort.internal.job.read.Ledger;
import dev.secsort.internal.job.write.Commit;
import dev.secsort.internal.sort.ExternalSorter;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.job.JobListener;
import java.util.Arrays;
import java.util.List;
import org.apache.beam.sdk.values.KV;

/** Turns a partition's ordered blocks into segments, or the splits' reports into a sum. */
final class FinishStep
    implements StepFn.Step<KV<Integer, Iterable<KV<byte[], byte[]>>>, KV<Integer, Progress>> {
  private static final long serialVersionUID = 1;

  @Override
  public List<KV<Integer, Progress>> apply(
      KV<Integer, Iterable<KV<byte[], byte[]>>> group, Run run) {
    int partition = group.getKey();
    if (partition == Block.REPORTS) {
      List<Commit.Intake> intake = List.of(sumUp(group.getValue()));
      return List.of(
          KV.of(Progress.GATHERED, new Progress(intake, List.of(), List.of(), List.of())));
    }
    run.endReading();
    try (LongRowGate.Pass pass = run.longRows().newPass()) {
      ExternalSorter sorter = run.borrowSorter();
      List<KV<Integer, Progress>> done = finish(partition, group.getValue(), sorter, pass, run);
      if (!pass.isHeld()) { // Buffers that long rows have stretched are let go.
        run.returnSorter(sorter);
      }
      return done;
    }
  }

  private static Commit.Intake sumUp(Iterable<KV<byte[], byte[]>> blocks) {
    Ledger ledger = new Ledger();
    RowCount dropped = new RowCount();
    long bytesSpilled = 0;
    for (KV<byte[], byte[]> block : blocks) {
      SplitSender.Receipt receipt = Serial.fromBytes(block.getValue(), SplitSender.Receipt.class);
      ledger.add(receipt.report());
      dropped.add(receipt.dropped());
      bytesSpilled += receipt.bytesSpilled();
    }
    return new Commit.Intake(ledger, dropped, bytesSpilled);
  }

  private static List<KV<Integer, Progress>> finish(
      int partition,
      Iterable<KV<byte[], byte[]>> blocks,
      ExternalSorter sorter,
      LongRowGate.Pass pass,
      Run run) {
    try (PartitionFinisher finisher = run.newFinisher(partition, sorter);
        Transport.Inbox inbox =
            run.transport()
                .inbox(
                    partition,
                    (range, page) -> {
                      pass.admit(page.length());
                      finisher.add(range, page);
                    })) {
      byte[] lastPlace = {};
      for (KV<byte[], byte[]> block : blocks) {
        if (Block.range(block) == Block.GIVE_UP) {
          return List.of();
        } else if (Arrays.compareUnsigned(lastPlace, block.getKey()) >= 0) {
          // The checksums do not depend on order, so they would not notice.
          throw new SortException("internal check failed: blocks arrived out of order");
        }
        lastPlace = block.getKey();
        inbox.accept(block);
      }
      inbox.finish();
      List<Segment> segments = finisher.finish();
      run.assembly().takePartition(partition, segments);
      run.listener().advance(JobListener.Phase.SORTING, 1.0 / run.plan().layout().partitions());
      return List.of(KV.of(Progress.GATHERED, Progress.ofSegments(segments)));
    }
  }
}
