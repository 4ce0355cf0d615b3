package dev.secsort.internal.job.read;

import dev.secsort.error.SortException;
import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.job.plan.Input;
import dev.secsort.internal.job.plan.Split;
import dev.secsort.internal.sort.Batch;
import dev.secsort.internal.sort.Records;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Checks in one pass that the input is in the order of its keys. */
final class OrderCheck {
  private final ByteSink last = new ByteSink();
  private final SplitReader reader;
  private String lastFile = "";
  private long lastLine;

  private boolean measuresGroups;
  private long groupRows;
  private long largestGroup;

  OrderCheck(Input input, @Nullable Rejects rejects) {
    reader =
        new SplitReader(
            input,
            Split.whole(input.files()),
            rejects,
            UnaryOperator.identity(),
            false,
            this::check);
  }

  /** Makes {@link #largestGroup} known, at some cost. */
  OrderCheck measuringGroups() {
    measuresGroups = true;
    return this;
  }

  long largestGroup() {
    return largestGroup;
  }

  /** Throws for the first row that is out of order. The ledger has yet to be verified. */
  Ledger run() {
    Ledger ledger = new Ledger();
    try (reader) {
      boolean more = true;
      while (more) {
        more = reader.advance();
      }
      ledger.add(reader.report());
    }
    return ledger;
  }

  private void check(Batch batch) {
    byte[] bytes = batch.bytes();
    int[] records = batch.records();
    if (last.size() > 0 && Records.compareKeys(bytes, records[batch.from()], last.bytes(), 0) < 0) {
      throw disorder(batch.from(), lastFile, lastLine);
    }
    for (int row = batch.from() + 1; row < batch.to(); row++) {
      if (Records.compareKeys(bytes, records[row], bytes, records[row - 1]) < 0) {
        throw disorder(row, reader.file().name(), reader.lineOf(row - 1));
      }
    }
    if (measuresGroups) {
      measureGroups(batch);
    }
    int record = records[batch.to() - 1];
    last.clear();
    last.append(bytes, record, Records.size(bytes, record));
    lastFile = reader.file().name();
    lastLine = reader.lineOf(batch.to() - 1);
  }

  private void measureGroups(Batch batch) {
    byte[] bytes = batch.bytes();
    int[] records = batch.records();
    for (int row = batch.from(); row < batch.to(); row++) {
      boolean goesOn =
          row > batch.from()
              ? haveOneGroup(bytes, records[row], bytes, records[row - 1])
              : last.size() > 0 && haveOneGroup(bytes, records[row], last.bytes(), 0);
      groupRows = goesOn ? groupRows + 1 : 1;
      largestGroup = Math.max(largestGroup, groupRows);
    }
  }

  private static boolean haveOneGroup(byte[] bytes, int record, byte[] otherBytes, int other) {
    int start = Records.keyStart(bytes, record);
    int otherStart = Records.keyStart(otherBytes, other);
    return Arrays.equals(
        bytes,
        start,
        start + Records.groupLength(bytes, record),
        otherBytes,
        otherStart,
        otherStart + Records.groupLength(otherBytes, other));
  }

  private SortException disorder(int row, String file, long line) {
    String reason = "out of order: this row belongs before that at line " + line + " of " + file;
    return reader.file().faultAt(reader.lineOf(row), reason);
  }
}
