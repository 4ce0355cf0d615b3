package dev.secsort.internal.group.function;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.group.GroupRows;
import dev.secsort.internal.order.Decimal;
import dev.secsort.internal.sort.FieldView;
import dev.secsort.internal.sort.Records;

/** Follows the runs of rows that agree on their order keys, or on one field. */
public final class Runs extends Aggregate {
  private static final long serialVersionUID = 1;

  private static final int KEY = -1;

  private enum Result {
    RUNS,
    RUNS_OF_VALUES,
    FIRST_ROW_OF_LAST_RUN
  }

  private final Result result;

  /** What rows agree on: the field of this number, or {@link #KEY}. */
  private final int field;

  private final ByteSink first = new ByteSink(0);
  private final ByteSink last = new ByteSink(0);
  private long rows;
  private long runs;
  private long rowsBeforeLastRun;

  private Runs(Result result, int field) {
    this.result = result;

    this.field = field;
  }

  public static Runs rank() {
    return new Runs(Result.FIRST_ROW_OF_LAST_RUN, KEY);
  }

  public static Runs denseRank() {
    return new Runs(Result.RUNS, KEY);
  }

  public static Runs streak(int field) {
    return new Runs(Result.RUNS, field);
  }

  /** For a field that holds the key by which the rows are ordered first. */
  public static Runs distinctValues(int keyField) {
    return new Runs(Result.RUNS_OF_VALUES, keyField);
  }

  @Override
  public void clear() {
    rows = 0;
    runs = 0;
  }

  @Override
  public void add(FieldView row) {
    byte[] bytes = row.bytes();
    if (field == KEY) {
      add(bytes, Records.keyStart(bytes, row.record()), Records.keyLength(bytes, row.record()));
    } else if (result != Result.RUNS_OF_VALUES || !Amount.isNull(row, field)) {
      add(bytes, row.from(field), row.to(field) - row.from(field));
    }
  }

  private void add(byte[] bytes, int from, int length) {
    if (!continuesRun(bytes, from, length)) {
      replace(last, bytes, from, length);
      if (runs++ == 0) {
        replace(first, bytes, from, length);
      }
      rowsBeforeLastRun = rows;
    }
    rows++;
  }

  private boolean continuesRun(byte[] bytes, int from, int length) {
    return runs > 0 && length == last.size() && Words.equal(bytes, from, last.bytes(), 0, length);
  }

  private static void replace(ByteSink kept, byte[] bytes, int from, int length) {
    kept.clear();
    kept.append(bytes, from, length);
  }

  @Override
  public void append(Aggregate aggregate) {
    Runs later = (Runs) aggregate;
    if (later.runs == 0) {
      return;
    } else if (runs == 0) {
      replace(first, later.first.bytes(), 0, later.first.size());
    }
    long newRuns = later.runs - (continuesRun(later.first.bytes(), 0, later.first.size()) ? 1 : 0);
    if (newRuns > 0) {
      replace(last, later.last.bytes(), 0, later.last.size());
      rowsBeforeLastRun = rows + later.rowsBeforeLastRun;
    }
    runs += newRuns;
    rows += later.rows;
  }

  @Override
  public void write(GroupRows group, ByteSink out) {
    Decimal.writeCount(result == Result.FIRST_ROW_OF_LAST_RUN ? rowsBeforeLastRun + 1 : runs, out);
  }
}
