package dev.secsort.internal.job.record;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.format.RowBatch;
import dev.secsort.internal.format.RowBatch.Fault;
import dev.secsort.internal.message.Messages;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is wrong with the rows of one batch. */
final class RowFaults {
  private static final Fault EMPTY = new Fault("the row is empty", true);

  private final RecordSchema.Widths widths;
  private final @Nullable Fault[] faults = new Fault[Slices.MOST_ROWS];

  /** The rows whose fields cannot be trusted to be in their columns. */
  private final boolean[] misshapen = new boolean[Slices.MOST_ROWS];

  private boolean hasFaults;
  private boolean hasMisshapenRows;

  RowFaults(RecordSchema.Widths widths) {
    this.widths = widths;
  }

  /** Starts a batch, finds its empty, short and long rows, and pads it. */
  void start(RowBatch rows) {
    if (hasFaults) {
      Arrays.fill(faults, null);
      Arrays.fill(misshapen, false);
      hasFaults = false;
    }
    if (rows.mayHaveOddRows(widths.read())) {
      rows.padTo(widths.read());
      findOddRows(rows);
    }
    if (widths.most() < Integer.MAX_VALUE) {
      findLongRows(rows);
    }
    hasMisshapenRows = hasFaults;
  }

  private void findOddRows(RowBatch rows) {
    for (int row = 0; row < rows.count(); row++) {
      Fault own = rows.fault(row);
      if (rows.holdsNoData(row)) {
        setMisshapen(row, EMPTY);
      } else if (own != null) {
        setMisshapen(row, own);
      } else if (rows.width(row) < widths.needed()) {
        setWrongWidth(rows, row, "column " + widths.needed() + " is needed" + hintFor(rows, row));
      }
    }
  }

  private static String hintFor(RowBatch rows, int row) {
    Slices text = rows.original();
    return text.bytes()[text.from(row)] == '#' ? "; if it is a comment, state --comment '#'" : "";
  }

  private void findLongRows(RowBatch rows) {
    for (int row = 0; row < rows.count(); row++) {
      if (rows.width(row) > widths.most()
          && faults[row] == null
          && rows.hasValuesPast(row, widths.most())) {
        setWrongWidth(
            rows,
            row,
            "the table has "
                + widths.most()
                + ", so columns would not line up; --ragged leaves out the rest");
      }
    }
  }

  private void setWrongWidth(RowBatch rows, int row, String but) {
    String has = Messages.count(rows.width(row), "field");
    setMisshapen(row, new Fault("the row has " + has + ", but " + but, true));
  }

  private void setMisshapen(int row, Fault fault) {
    misshapen[row] = true;
    faults[row] = fault;
    hasFaults = true;
  }

  boolean hasMisshapenRows() {
    return hasMisshapenRows;
  }

  boolean isMisshapen(int row) {
    return misshapen[row];
  }

  /** A row keeps its first fault, unless that could be rejected and this one cannot. */
  void addBadValue(int row, String reason, boolean rejectable) {
    Fault earlier = faults[row];
    if (earlier == null || (earlier.rejectable() && !rejectable)) {
      faults[row] = new Fault(reason, rejectable);
      hasFaults = true;
    }
  }

  /** The first row from one on that has a fault; else the count. */
  int next(int from, int count) {
    int row = hasFaults ? from : count;
    while (row < count && faults[row] == null) {
      row++;
    }
    return row;
  }

  @SuppressWarnings("ReferenceEquality")
  void report(RowBatch rows, int row, RowEncoder.Output output) throws BadRowException {
    Fault fault = Objects.requireNonNull(faults[row]);
    if (fault == EMPTY) {
      output.empty(rows, row);
    } else {
      output.bad(rows, row, fault.reason(), fault.rejectable());
    }
  }
}
