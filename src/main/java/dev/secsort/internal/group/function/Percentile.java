package dev.secsort.internal.group.function;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.group.GroupReader;
import dev.secsort.internal.group.GroupRows;
import dev.secsort.internal.order.Decimal;
import dev.secsort.internal.sort.FieldView;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A percentile of a whole group's first order key, as SQL's {@code percentile_cont}. The values are
 * in order, so it only counts them, and then looks up two by their ranks.
 */
public final class Percentile extends Aggregate {
  private static final long serialVersionUID = 1;

  private final Amount key;
  private final boolean nullsFirst;
  private final Decimal share;
  private final Decimal fraction = new Decimal();
  private final Decimal below = new Decimal();
  private final Decimal above = new Decimal();
  private transient @Nullable GroupReader reader;
  private long values;

  /** Takes a percentage, from 0 to 100. */
  public Percentile(Amount key, boolean nullsFirst, BigDecimal percent) {
    this.key = key;
    this.nullsFirst = nullsFirst;
    share = Decimal.of(percent.movePointLeft(2)).trim();
  }

  @Override
  public void clear() {
    values = 0;
  }

  @Override
  public void add(FieldView row) {
    values += key.isNull(row) ? 0 : 1;
  }

  @Override
  public void append(Aggregate later) {
    values += ((Percentile) later).values;
  }

  @Override
  public void write(GroupRows group, ByteSink out) {
    if (values == 0) {
      return;
    }
    long lesser = fraction.set(values - 1, 0).multiply(share).takeWholePart();
    read(group, lesser, below);
    if (!fraction.isZero()) {
      read(group, lesser + 1, above);
      below.add(above.subtract(below).multiply(fraction));
    }
    below.trim().write(key.mark(), out);
  }

  /** Reads the value that so many others are below. */
  private void read(GroupRows group, long lesser, Decimal into) {
    if (reader == null) {
      reader = new GroupReader();
    }
    long first = nullsFirst ? group.size() - values : 0;
    reader.moveTo(group, first + (key.descending() ? values - 1 - lesser : lesser));
    key.readOrderKey(reader.bytes(), reader.record(), into);
  }
}
