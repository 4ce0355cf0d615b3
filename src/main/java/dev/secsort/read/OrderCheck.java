package dev.secsort.read;

import dev.secsort.bytes.ByteSink;
import dev.secsort.plan.Input;
import dev.secsort.plan.Split;
import dev.secsort.sort.Batch;
import dev.secsort.sort.Records;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Checks in one pass that the input is in the order that a sort would give it. */
public final class OrderCheck {
  private final ByteSink lastKey = new ByteSink();
  private String lastPlace = "";

  private OrderCheck() {}

  /** Throws for the first row that is bad or out of order. */
  public static Ledger run(Input input, @Nullable Rejects rejects) {
    OrderCheck check = new OrderCheck();
    Ledger ledger = new Ledger();
    try (SplitReader reader = new SplitReader(input, Split.whole(input.files()), rejects)) {
      Batch batch = new Batch();
      while (reader.fill(batch)) {
        check.check(batch, reader);
      }
      ledger.add(reader.report());
    }
    ledger.verify(input, 1);
    return ledger;
  }

  private void check(Batch batch, SplitReader reader) {
    byte[] before = lastKey.bytes();
    int beforeFrom = 0;
    int beforeTo = lastKey.size();
    byte[] bytes = batch.bytes();
    for (int i = 0; i < batch.count(); i++) {
      int from = Records.keyStart(bytes, batch.start(i));
      int to = Records.payloadStart(bytes, batch.start(i));
      if (Arrays.compareUnsigned(before, beforeFrom, beforeTo, bytes, from, to) > 0) {
        String other = i == 0 ? lastPlace : place(reader, i - 1);
        throw reader
            .file()
            .faultAt(reader.lineOf(i), "out of order: this row belongs before that at " + other);
      }
      before = bytes;
      beforeFrom = from;
      beforeTo = to;
    }
    if (batch.count() > 0) {
      lastKey.clear();
      lastKey.append(bytes, beforeFrom, beforeTo - beforeFrom);
      lastPlace = place(reader, batch.count() - 1);
    }
  }

  private static String place(SplitReader reader, int index) {
    return "line " + reader.lineOf(index) + " of " + reader.file().name();
  }
}
