package dev.secsort.internal.job.read;

import dev.secsort.error.SortException;
import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.job.plan.Input;
import dev.secsort.internal.job.plan.Split;
import dev.secsort.internal.sort.Batch;
import dev.secsort.internal.sort.Records;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Checks in one pass that the input is in the order that a sort would give it. */
public final class OrderCheck {
  private final ByteSink last = new ByteSink();
  private final SplitReader reader;
  private String lastFile = "";
  private long lastLine;

  private OrderCheck(Input input, @Nullable Rejects rejects) {
    reader =
        new SplitReader(
            input, Split.whole(input.files()), rejects, UnaryOperator.identity(), this::check);
  }

  /** Throws for the first row that is bad or out of order. */
  public static Ledger run(Input input, @Nullable Rejects rejects) {
    Ledger ledger = new Ledger();
    try (SplitReader reader = new OrderCheck(input, rejects).reader) {
      boolean more = true;
      while (more) {
        more = reader.advance();
      }
      ledger.add(reader.report());
    }
    ledger.verify(input, 1);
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
    int record = records[batch.to() - 1];
    last.clear();
    last.append(bytes, record, Records.size(bytes, record));
    lastFile = reader.file().name();
    lastLine = reader.lineOf(batch.to() - 1);
  }

  private SortException disorder(int row, String file, long line) {
    String reason = "out of order: this row belongs before that at line " + line + " of " + file;
    return reader.file().faultAt(reader.lineOf(row), reason);
  }
}
