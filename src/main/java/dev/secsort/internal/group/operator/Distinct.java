package dev.secsort.internal.group.operator;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.group.GroupOperator;
import dev.secsort.internal.group.Stage;
import dev.secsort.internal.group.Workbench;
import dev.secsort.internal.sort.KeyWatch;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.sort.RowCount;

/** Drops each record whose key, which ends with what tells rows apart, equals the one before. */
public record Distinct() implements GroupOperator {
  @Override
  public Stage open(RecordSink next, Workbench bench) {
    RowCount dropped = bench.accounts().dropped();
    KeyWatch keys = new KeyWatch();
    int[] kept = new int[Slices.MOST_ROWS];
    return new Stage() {
      @Override
      public void accept(byte[] bytes, int record) {
        (keys.startsKey(bytes, record) ? next : dropped).accept(bytes, record);
      }

      @Override
      public void acceptAll(byte[] bytes, int[] records, int from, int to) {
        int count = 0;
        for (int row = from; row < to; row++) {
          if (keys.startsKey(bytes, records[row])) {
            kept[count++] = records[row];
          } else {
            dropped.accept(bytes, records[row]);
          }
        }
        next.acceptAll(bytes, kept, 0, count);
      }

      @Override
      public void acceptAgain(byte[] bytes, int record, long times) {
        dropped.acceptAgain(bytes, record, times);
      }
    };
  }

  @Override
  public boolean needsTiesTogether() {
    return true;
  }
}
