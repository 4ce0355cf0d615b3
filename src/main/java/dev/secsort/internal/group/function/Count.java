package dev.secsort.internal.group.function;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.group.GroupRows;
import dev.secsort.internal.order.Decimal;
import dev.secsort.internal.sort.FieldView;

/** How many rows there are, or how many have a value in one field. */
public final class Count extends Aggregate {
  private static final long serialVersionUID = 1;
  private static final int ALL_ROWS = -1;

  private final int keyField;
  private long count;

  private Count(int keyField) {
    this.keyField = keyField;
  }

  public static Count ofRows() {
    return new Count(ALL_ROWS);
  }

  public static Count ofValues(int keyField) {
    return new Count(keyField);
  }

  @Override
  public void clear() {
    count = 0;
  }

  @Override
  public void add(FieldView row) {
    count += keyField == ALL_ROWS || !Amount.isNull(row, keyField) ? 1 : 0;
  }

  @Override
  public void append(Aggregate later) {
    count += ((Count) later).count;
  }

  @Override
  public void write(GroupRows group, ByteSink out) {
    Decimal.writeCount(count, out);
  }
}
