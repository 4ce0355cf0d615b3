package dev.secsort.internal.job.record;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.RowBatch;
import dev.secsort.internal.format.TypeMessages;
import dev.secsort.internal.order.KeyEncoder;
import dev.secsort.internal.order.KeyType;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.order.ValueFormat;
import dev.secsort.internal.sort.BatchBuilder;

/** Encodes one typed column as keys, and checks and tallies its values. */
final class ColumnEncoder {
  private final KeyColumn column;
  private final KeyEncoder encoder;
  private final RowFaults faults;
  private final TypeMessages messages;
  private final boolean isAmount;
  private final boolean isComputedWith;
  private final Tally tally = new Tally();
  private final int[] masks = new int[Slices.MOST_ROWS];
  private final int[] decimals = new int[Slices.MOST_ROWS];
  private Slices values = Slices.EMPTY;

  ColumnEncoder(KeyColumn column, boolean isAmount, RowFaults faults) {
    this.column = column;
    this.faults = faults;
    encoder = KeyEncoder.of(column.rule(), column.spellings());
    messages = new TypeMessages(column);
    this.isAmount = isAmount;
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
            faults.addBadValue(
                row,
                messages.misfit(valueAt(file, rows, row), isAmount),
                column.statedType() != null);
          }
        }
      }
    }
    if (column.fellBackToText()) {
      tallyDistinct(rows.count());
    }
    if (isComputedWith) {
      requireComputable(file, rows);
    }
    return isDecodable;
  }

  private void tallyDistinct(int count) {
    if (!faults.hasMisshapenRows()) {
      tally.addDistinct(masks, values, 0, count);
      return;
    }
    for (int row = 0; row < count; row++) {
      if (!faults.isMisshapen(row)) {
        tally.addDistinct(masks, values, row, row + 1);
      }
    }
  }

  private void requireComputable(int file, RowBatch rows) {
    for (int row = 0; row < rows.count(); row++) {
      if (decimals[row] == KeyEncoder.NOT_COMPUTABLE && !faults.isMisshapen(row)) {
        faults.addBadValue(row, messages.notComputable(valueAt(file, rows, row)), true);
      }
    }
  }

  private Tally.Example valueAt(int file, RowBatch rows, int row) {
    return Tally.Example.of(values, row, masks[row], file, rows.line(row));
  }

  /** Of a row in the last batch. */
  boolean isNull(int row) {
    return encoder.isNull(values, row, masks[row]);
  }

  /** Likewise. */
  int decimals(int row) {
    return decimals[row];
  }

  Tally tally() {
    return tally;
  }
}
