package dev.secsort.internal.job.record;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.RowBatch;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.order.KeyEncoder;
import dev.secsort.internal.order.KeyType;
import dev.secsort.internal.order.Spellings;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.order.ValueFormat;
import dev.secsort.internal.sort.BatchBuilder;

/** Encodes one typed column as keys, and checks and tallies its values. */
final class ColumnEncoder {
  private final KeyColumn column;
  private final KeyEncoder encoder;
  private final RowFaults faults;
  private final boolean isComputedWith;
  private final Tally tally = new Tally();
  private final int[] masks = new int[Slices.MOST_ROWS];
  private final int[] decimals = new int[Slices.MOST_ROWS];
  private Slices values = Slices.EMPTY;

  ColumnEncoder(KeyColumn column, boolean isAmount, Spellings spellings, RowFaults faults) {
    this.column = column;
    this.faults = faults;
    encoder = KeyEncoder.of(column.rule(), spellings);
    isComputedWith = isAmount && column.rule().format().type() == KeyType.NUMBER;
    if (isComputedWith) {
      encoder.reportDecimals(decimals);
    }
  }

  /** Says whether the keys would give back their values. */
  boolean append(int file, RowBatch rows, BatchBuilder records) {
    values = rows.values(column.index());
    boolean isDecodable = encoder.append(values, records, masks);
    ValueFormat format = column.rule().format();
    if (faults.hasMisshapenRows() || !tally.addIfUsual(masks, rows.count(), format)) {
      for (int row = 0; row < rows.count(); row++) {
        if (!faults.isMisshapen(row)) {
          tally.add(masks[row], values, row, file, rows.line(row));
          if (!format.accepts(masks[row])) {
            faults.addBadValue(row, column.misfit(quoted(row)), column.statedType() != null);
          }
        }
      }
    }
    if (isComputedWith) {
      requireComputable(rows.count());
    }
    return isDecodable;
  }

  private void requireComputable(int count) {
    for (int row = 0; row < count; row++) {
      if (decimals[row] == KeyEncoder.NOT_COMPUTABLE && !faults.isMisshapen(row)) {
        faults.addBadValue(row, column.notComputable(quoted(row)), true);
      }
    }
  }

  private String quoted(int row) {
    return Messages.quote(values.bytes(), values.from(row), values.to(row));
  }

  /** Of a row in the last batch. */
  boolean isNull(int row) {
    return column.rule().format().isNull(masks[row], values.length(row));
  }

  /** Likewise. */
  int decimals(int row) {
    return decimals[row];
  }

  Tally tally() {
    return tally;
  }
}
