package dev.secsort.internal.group.function;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.group.GroupRows;
import dev.secsort.internal.order.Decimal;
import dev.secsort.internal.sort.FieldView;
import java.math.BigDecimal;

/** The number of the last row's session: one more starts after each step of over a gap. */
public final class Sessions extends Aggregate {
  private static final long serialVersionUID = 1;

  private final Amount key;
  private final Decimal gap;
  private final Decimal first = new Decimal();
  private final Decimal last = new Decimal();
  private final Decimal next = new Decimal();
  private long sessions;
  private boolean hasRows;
  private boolean endsInNull;

  public Sessions(Amount key, BigDecimal gap) {
    this.key = key;
    this.gap = Decimal.of(gap);
  }

  @Override
  public void clear() {
    sessions = 0;
    hasRows = false;
  }

  @Override
  public void add(FieldView row) {
    hasRows = true;
    endsInNull = !key.read(row, next);
    if (!endsInNull) {
      stepTo(next);
      last.set(next);
    }
  }

  /** Leaves {@link #last} for the caller to set. */
  private void stepTo(Decimal value) {
    if (sessions == 0) {
      first.set(value);
      sessions = 1;
    } else if (last.subtract(value).abs().exceeds(gap)) {
      sessions++;
    }
  }

  @Override
  public void append(Aggregate aggregate) {
    Sessions later = (Sessions) aggregate;
    if (later.sessions > 0) {
      stepTo(later.first);
      sessions += later.sessions - 1;
      last.set(later.last);
    }
    endsInNull = later.hasRows ? later.endsInNull : endsInNull;
    hasRows |= later.hasRows;
  }

  @Override
  public void write(GroupRows group, ByteSink out) {
    if (!endsInNull) {
      Decimal.writeCount(sessions, out);
    }
  }
}
