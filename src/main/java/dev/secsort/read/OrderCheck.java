package dev.secsort.read;

import dev.secsort.bytes.ByteSink;
import dev.secsort.bytes.Slices;
import dev.secsort.error.SortException;
import dev.secsort.plan.Input;
import dev.secsort.plan.Split;
import dev.secsort.sort.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Checks in one pass that the input is in the order that a sort would give it. */
public final class OrderCheck {
  private final ByteSink lastKey = new ByteSink();
  private final SplitReader reader;
  private String lastFile = "";
  private long lastLine;

  private OrderCheck(Input input, @Nullable Rejects rejects) {
    reader = new SplitReader(input, Split.whole(input.files()), rejects, this::check);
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
    Slices keys = batch.keys();
    if (precedes(keys, batch.from(), lastKey.bytes(), 0, lastKey.size())) {
      throw disorder(batch.from(), lastFile, lastLine);
    }
    for (int row = batch.from() + 1; row < batch.to(); row++) {
      if (precedes(keys, row, keys.bytes(), keys.from(row - 1), keys.to(row - 1))) {
        throw disorder(row, reader.file().name(), reader.lineOf(row - 1));
      }
    }
    lastKey.clear();
    keys.copy(batch.to() - 1, lastKey);
    lastFile = reader.file().name();
    lastLine = reader.lineOf(batch.to() - 1);
  }

  private static boolean precedes(Slices keys, int row, byte[] other, int from, int to) {
    return Arrays.compareUnsigned(keys.bytes(), keys.from(row), keys.to(row), other, from, to) < 0;
  }

  private SortException disorder(int row, String file, long line) {
    String reason = "out of order: this row belongs before that at line " + line + " of " + file;
    return reader.file().faultAt(reader.lineOf(row), reason);
  }
}
