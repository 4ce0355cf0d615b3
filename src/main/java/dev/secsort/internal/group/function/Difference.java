package dev.secsort.internal.group.function;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.group.GroupRows;
import dev.secsort.internal.order.Decimal;
import dev.secsort.internal.sort.FieldView;

/** The last row's value less that of the row before it. */
public final class Difference extends Aggregate {
  private static final long serialVersionUID = 1;

  private final Amount amount;
  private final Decimal previous = new Decimal();
  private final Decimal current = new Decimal();
  private final Decimal difference = new Decimal();
  private boolean hasPrevious;
  private boolean hasCurrent;
  private long rows;

  public Difference(Amount amount) {
    this.amount = amount;
  }

  @Override
  public void clear() {
    hasPrevious = false;
    hasCurrent = false;
    rows = 0;
  }

  @Override
  public void add(FieldView row) {
    hasPrevious = hasCurrent;
    previous.set(current);
    hasCurrent = amount.read(row, current);
    rows++;
  }

  @Override
  public void append(Aggregate aggregate) {
    Difference later = (Difference) aggregate;
    if (later.rows > 0) {
      hasPrevious = later.rows == 1 ? hasCurrent : later.hasPrevious;
      previous.set(later.rows == 1 ? current : later.previous);
      hasCurrent = later.hasCurrent;
      current.set(later.current);
      rows += later.rows;
    }
  }

  @Override
  public void write(GroupRows group, ByteSink out) {
    if (hasPrevious && hasCurrent) {
      difference.set(current).subtract(previous);
      (amount.isTime() ? difference.trim() : difference).write(amount.mark(), out);
    }
  }
}
