package dev.secsort.internal.group.operator;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.group.GroupReader;
import dev.secsort.internal.group.GroupRows;
import dev.secsort.internal.group.RecordExtender;
import dev.secsort.internal.group.Stretch;
import dev.secsort.internal.group.Summary;
import dev.secsort.internal.group.WholeGroupOperator;
import dev.secsort.internal.group.Workbench;
import dev.secsort.internal.group.function.AddedColumn;
import dev.secsort.internal.group.function.Aggregate;
import dev.secsort.internal.group.function.RowFunction;
import dev.secsort.internal.sort.FieldFormat;
import dev.secsort.internal.sort.FieldView;
import dev.secsort.internal.sort.RecordSink;
import java.util.ArrayList;
import java.util.List;

/** Extends each row with one field for each of some functions of its group. */
public record AddColumns(List<AddedColumn> columns) implements WholeGroupOperator {
  @Override
  public Aggregates newSummary() {
    return new Aggregates(columns.stream().map(AddedColumn::newAggregate).toList());
  }

  @Override
  public boolean readsOtherStretches() {
    return !columns.stream().allMatch(AddedColumn.Running.class::isInstance);
  }

  @Override
  public Pass newPass(RecordSink next, Workbench bench) {
    return new Adder(new RecordExtender(next));
  }

  private final class Adder implements Pass, RecordSink {
    private final RecordExtender extender;
    private final GroupReader reader = new GroupReader();
    private final FieldView row = new FieldView();
    private final Aggregates aggregates = newSummary();
    private final Aggregates totals;
    private final RowFunction[] functions = new RowFunction[columns.size()];
    private GroupRows group = new GroupRows();
    private long rank;

    Adder(RecordExtender extender) {
      this.extender = extender;
      List<Aggregate> ofWholeGroup = new ArrayList<>();
      for (int i = 0; i < functions.length; i++) {
        functions[i] = columns.get(i).open(aggregates.get(i));
        if (columns.get(i).needsTotal()) {
          ofWholeGroup.add(aggregates.get(i));
        }
      }
      totals = new Aggregates(ofWholeGroup);
    }

    @Override
    public void apply(GroupRows whole) {
      aggregates.clear();
      if (!totals.isEmpty()) {
        reader.replay(whole, 0, whole.size(), totals);
      }
      extend(whole, 0, whole.size());
    }

    @Override
    public void apply(Stretch stretch) {
      aggregates.clear();
      for (int i = 0; i < functions.length; i++) {
        Summary known = columns.get(i).needsTotal() ? stretch.total() : stretch.before();
        aggregates.get(i).append(((Aggregates) known).get(i));
      }
      extend(stretch.group(), stretch.from(), stretch.to());
    }

    private void extend(GroupRows rows, long from, long to) {
      group = rows;
      rank = from;
      int column = 0;
      try {
        for (; column < functions.length; column++) {
          functions[column].start(rows, from);
        }
      } catch (ArithmeticException e) {
        throw Aggregates.tooLong(columns.get(column).name(), e);
      }
      reader.replay(rows, from, to, this);
    }

    @Override
    public void accept(byte[] bytes, int record) {
      row.load(bytes, record);
      ByteSink out = extender.begin(bytes, record);
      int column = 0;
      try {
        for (; column < functions.length; column++) {
          int field = FieldFormat.begin(out);
          functions[column].write(row, group, rank, out);
          FieldFormat.end(out, field);
        }
      } catch (ArithmeticException e) {
        throw Aggregates.tooLong(columns.get(column).name(), e);
      }
      extender.end();
      rank++;
    }

    @Override
    public void acceptAll(byte[] bytes, int[] records, int from, int to) {
      for (int i = from; i < to; i++) {
        accept(bytes, records[i]);
      }
    }

    @Override
    public void flush() {
      extender.flush();
    }
  }
}
