package dev.secsort.internal.job.write;

import dev.secsort.error.SortException;
import dev.secsort.internal.group.Accounts;
import dev.secsort.internal.job.finish.Segment;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.job.read.Ledger;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.storage.StagedFile;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.SortSummary;
import java.util.List;

/** Checks that every row that was read is accounted for, and lays out the parts of the result. */
public record Reconciliation(Plan plan, Destination destination, Workspace workspace) {
  public Commit.Settlement settle(Commit.Intake intake, List<Segment> segments) {
    Ledger ledger = intake.ledger();
    ledger.verify(plan.input(), plan.splits().size());
    long partBytes = destination.isFolder() ? plan.layout().partBytes() : Long.MAX_VALUE;
    PartLayout layout = new PartLayout(plan.output(), partBytes, segments);
    Accounts accounts = layout.accounts();
    accounts.dropped().add(intake.dropped());
    accounts.firstClash().ifPresent(clash -> refuse(clash, ledger));
    requireBalance(ledger.encoded(), accounts);

    SortSummary summary =
        new SortSummary(
            ledger.rowsRead() - accounts.rightRows().rows(),
            accounts.written().rows(),
            ledger.rowsRejected(),
            ledger.emptyRows() + accounts.dropped().rows(),
            accounts.groups(),
            accounts.largestGroup(),
            intake.bytesSpilled() + accounts.bytesSpilled(),
            accounts.rightRows().rows(),
            accounts.unmatched());
    StagedFile rejects =
        destination.rejects() == null
            ? null
            : workspace.stage(destination.rejects(), out -> ledger.writeRejects(plan.input(), out));
    return new Commit.Settlement(new Commit.Verified(summary, rejects), layout.parts());
  }

  private void refuse(Accounts.Clash clash, Ledger ledger) {
    throw new SortException(
        ledger.placeOf(clash.first(), plan.input())
            + " and "
            + ledger.placeOf(clash.second(), plan.input())
            + " have the same key, so a look-up cannot choose between them; remove one, drop exact"
            + " repeats with --distinct, or choose by --order-by");
  }

  private static void requireBalance(RowCount read, Accounts accounts) {
    RowCount accounted = new RowCount();
    List.of(accounts.written(), accounts.dropped(), accounts.rightRows()).forEach(accounted::add);
    if (accounted.rows() != read.rows()) {
      throw new SortException(
          "rows were lost or repeated on the way: "
              + read.rows()
              + " were read, and "
              + accounted.rows()
              + " are accounted for");
    } else if (accounted.checksum() != read.checksum()) {
      throw new SortException("rows were damaged on the way: the checksums in and out differ");
    }
  }
}
