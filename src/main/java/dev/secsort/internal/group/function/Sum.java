package dev.secsort.internal.group.function;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.group.GroupRows;
import dev.secsort.internal.order.Decimal;
import dev.secsort.internal.sort.FieldView;

/** The exact sum of the values that are not null, or their mean. */
public final class Sum extends Aggregate {
  private static final long serialVersionUID = 1;

  private final Amount amount;
  private final boolean isMean;
  private final Decimal sum = new Decimal();
  private final Decimal term = new Decimal();
  private long terms;

  private Sum(Amount amount, boolean isMean) {
    this.amount = amount;
    this.isMean = isMean;
  }

  public static Sum of(Amount amount) {
    return new Sum(amount, false);
  }

  public static Sum mean(Amount amount) {
    return new Sum(amount, true);
  }

  @Override
  public void clear() {
    sum.set(0, 0);
    terms = 0;
  }

  @Override
  public void add(FieldView row) {
    if (amount.read(row, term)) {
      sum.add(term);
      terms++;
    }
  }

  /** Undoes {@link #add}, for a mean. Trimming lets one long value slow only its own window. */
  void remove(FieldView row) {
    if (amount.read(row, term)) {
      sum.subtract(term).trim();
      terms--;
    }
  }

  @Override
  public void append(Aggregate later) {
    sum.add(((Sum) later).sum);
    terms += ((Sum) later).terms;
  }

  @Override
  public void write(GroupRows group, ByteSink out) {
    if (terms > 0) {
      (isMean ? term.set(sum).divide(terms) : sum).write(amount.mark(), out);
    }
  }
}
