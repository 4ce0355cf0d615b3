package dev.secsort.internal.job.read;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.RowBatch;
import dev.secsort.internal.format.RowReader;
import dev.secsort.internal.format.Table;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.order.ValueSurvey;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Tallies some of a table's columns, before a way to read them is chosen. Not thread-safe. */
public final class ColumnSurvey {
  private static final int READ_BYTES = 128 << 10;

  private final List<KeyColumn> columns;
  private final int fieldsNeeded;
  private final List<ValueSurvey> surveys;
  private final List<Tally> tallies;
  private final int[] masks = new int[Slices.MOST_ROWS];

  /** It passes over rows that have fewer than {@code fieldsNeeded} fields. */
  public ColumnSurvey(List<KeyColumn> columns, int fieldsNeeded) {
    this.columns = columns;
    this.fieldsNeeded = fieldsNeeded;
    surveys = columns.stream().map(column -> new ValueSurvey(column.spellings())).toList();
    tallies = columns.stream().map(column -> new Tally()).toList();
  }

  /** One for each column. */
  public List<Tally> tallies() {
    return tallies;
  }

  /** Takes rows of the file with this index. */
  public void add(int file, RowBatch rows) {
    rows.padTo(fieldsNeeded);
    for (int i = 0; i < columns.size(); i++) {
      Slices values = rows.values(columns.get(i).index());
      surveys.get(i).findFormats(values, rows.count(), masks);
      Tally tally = tallies.get(i);
      for (int row = 0; row < rows.count(); row++) {
        if (rows.isData(row, fieldsNeeded)) {
          tally.add(masks[row], values, row, file, rows.line(row));
        }
      }
    }
  }

  /** Takes a table's rows from its start until there have been enough, or one is bad. */
  public void scan(Table table, BooleanSupplier isEnough) {
    RowReader reader = table.newReader(fieldsNeeded, READ_BYTES);
    boolean goesOn = true;
    for (int index = 0; index < table.files().size() && goesOn; index++) {
      int file = index;
      goesOn =
          table
              .files()
              .get(file)
              .read(
                  content -> {
                    try {
                      reader.start(content, table.files().get(file));
                      while (!isEnough.getAsBoolean() && reader.nextBatch(Long.MAX_VALUE)) {
                        add(file, reader.rows());
                      }
                      return !isEnough.getAsBoolean();
                    } catch (BadRowException e) {
                      return false; // The run will meet this row too, or an earlier bad one.
                    }
                  });
    }
  }
}
