package dev.secsort.internal.group.operator;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.group.Accounts;
import dev.secsort.internal.group.GroupReader;
import dev.secsort.internal.group.GroupRows;
import dev.secsort.internal.group.RecordExtender;
import dev.secsort.internal.group.Stretch;
import dev.secsort.internal.group.SummaryCell;
import dev.secsort.internal.group.WholeGroupOperator;
import dev.secsort.internal.group.Workbench;
import dev.secsort.internal.group.function.Aggregate;
import dev.secsort.internal.sort.FieldFormat;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.sort.Records;
import java.io.Serializable;
import java.util.List;

/** Turns each group into one row of {@link SummaryCell}s. Its first stretch makes that row. */
public record Summarize(List<Cell> cells) implements WholeGroupOperator {
  /** Lists go on in a new record after this much, which keeps each record short. */
  private static final int ITEM_BYTES = 64 << 10;

  /** One column of a summary. */
  public sealed interface Cell extends Serializable {}

  /** An aggregate of the whole group. */
  public record Value(String name, Aggregate.Factory factory) implements Cell {}

  /** One field of every row. */
  public record Items(int field) implements Cell {}

  @Override
  public Aggregates newSummary() {
    return new Aggregates(
        cells.stream()
            .map(cell -> cell instanceof Value value ? value.factory().create() : Aggregate.NONE)
            .toList());
  }

  @Override
  public Pass newPass(RecordSink next, Workbench bench) {
    return new Summarizer(new RecordExtender(next), bench);
  }

  private final class Summarizer implements Pass {
    private final RecordExtender extender;
    private final Accounts accounts;
    private final RecordSink written;
    private final int fieldsRead;
    private final Cell[] columns = cells.toArray(new Cell[0]);
    private final Aggregates totals = newSummary();
    private final GroupReader first = new GroupReader();
    private final GroupReader rows = new GroupReader();

    Summarizer(RecordExtender extender, Workbench bench) {
      this.extender = extender;
      accounts = bench.accounts();
      fieldsRead = bench.fieldsRead();
      written = bench.asRead(accounts.written());
    }

    @Override
    public void apply(GroupRows group) {
      totals.clear();
      rows.replay(group, 0, group.size(), totals);
      rows.replay(group, 0, group.size(), written);
      accounts.addGroup(group.size());
      write(group, totals);
    }

    @Override
    public void apply(Stretch stretch) {
      rows.replay(stretch.group(), stretch.from(), stretch.to(), written);
      if (stretch.from() == 0) {
        write(stretch.group(), (Aggregates) stretch.total());
      }
    }

    private void write(GroupRows group, Aggregates values) {
      first.moveTo(group, 0);
      ByteSink out = beginRecord();
      for (int i = 0; i < columns.length; i++) {
        if (columns[i] instanceof Items items) {
          writeItems(group, items.field(), out);
        } else {
          writeValue((Value) columns[i], values.get(i), group, out);
        }
      }
      FieldFormat.end(out, beginCell(SummaryCell.END, out));
      extender.end();
    }

    private ByteSink beginRecord() {
      int end = FieldFormat.endOfFirst(fieldsRead, first.bytes(), first.record());
      return extender.begin(first.bytes(), first.record(), end);
    }

    private void writeValue(Value column, Aggregate value, GroupRows group, ByteSink out) {
      int cell = beginCell(SummaryCell.VALUE, out);
      try {
        value.write(group, out);
      } catch (ArithmeticException e) {
        throw Aggregates.tooLong(column.name(), e);
      }
      FieldFormat.end(out, cell);
    }

    private void writeItems(GroupRows group, int field, ByteSink out) {
      int longest = Math.max(ITEM_BYTES, Records.size(first.bytes(), first.record()));
      int start = out.size();
      for (long rank = 0; rank < group.size(); rank++) {
        if (out.size() - start > longest) {
          extender.end();
          start = beginRecord().size();
        }
        int cell = beginCell(rank == 0 ? SummaryCell.FIRST_ITEM : SummaryCell.NEXT_ITEM, out);
        rows.fieldsAt(group, rank).copy(field, out);
        FieldFormat.end(out, cell);
      }
    }

    private static int beginCell(byte kind, ByteSink out) {
      int cell = FieldFormat.begin(out);
      out.write(kind);
      return cell;
    }

    @Override
    public void flush() {
      extender.flush();
    }
  }
}
