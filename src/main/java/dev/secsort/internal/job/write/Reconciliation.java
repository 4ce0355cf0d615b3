package dev.secsort.internal.job.write;

import dev.secsort.error.SortException;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.job.read.Ledger;
import dev.secsort.internal.scratch.SpillFile;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.storage.StagedFile;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.SortSummary;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Checks that every row that was read is accounted for, and lays out the parts of the result. */
public record Reconciliation(Plan plan, Destination destination, Workspace workspace) {
  public Commit.Settlement settle(
      Commit.Intake intake, List<PartitionResult> results, Supplier<SpillFile> newSpillFile) {
    Ledger ledger = intake.ledger();
    ledger.verify(plan.input(), plan.splits().size());
    RowCount dropped = new RowCount();
    dropped.add(intake.dropped());
    results.forEach(result -> dropped.add(result.dropped()));
    RowCount written = new RowCount();
    PartLayout joiner =
        new PartLayout(
            plan.input().headerLine(),
            plan.input().schema().list(),
            destination.isFolder() ? plan.layout().partBytes() : Long.MAX_VALUE);
    for (Piece piece : piecesOf(results, newSpillFile, dropped)) {
      written.add(piece.written());
      joiner.add(piece);
    }
    SortSummary summary =
        new SortSummary(
            ledger.rowsRead(),
            written.rows(),
            ledger.rowsRejected(),
            ledger.emptyRows() + dropped.rows(),
            joiner.groups(),
            joiner.largestGroup(),
            intake.bytesSpilled()
                + results.stream().mapToLong(PartitionResult::bytesSpilled).sum());
    requireBalance(summary, ledger.encoded().checksum() == written.checksum() + dropped.checksum());
    StagedFile rejects =
        destination.rejects() == null
            ? null
            : workspace.stage(destination.rejects(), out -> ledger.writeRejects(plan.input(), out));
    return new Commit.Settlement(new Commit.Verified(summary, rejects), joiner.finish());
  }

  private List<Piece> piecesOf(
      List<PartitionResult> results, Supplier<SpillFile> newSpillFile, RowCount dropped) {
    List<PartitionResult> inOrder =
        results.stream().sorted(Comparator.comparingInt(PartitionResult::partition)).toList();
    if (plan.limit() == null) {
      return inOrder.stream().map(PartitionResult::piece).filter(Objects::nonNull).toList();
    }
    try (EdgeGroups edges = new EdgeGroups(plan, plan.limit(), workspace, newSpillFile, dropped)) {
      return edges.settle(inOrder);
    }
  }

  private static void requireBalance(SortSummary summary, boolean checksumsAgree) {
    long accounted = summary.rowsWritten() + summary.rowsRejected() + summary.rowsDropped();
    if (accounted != summary.rowsRead()) {
      throw new SortException(
          "rows were lost or repeated on the way: "
              + summary.rowsRead()
              + " were read, and "
              + accounted
              + " written, rejected or dropped");
    } else if (!checksumsAgree) {
      throw new SortException("rows were damaged on the way: the checksums in and out differ");
    }
  }
}
