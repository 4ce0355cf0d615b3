package dev.secsort.internal.group.function;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.group.GroupReader;
import dev.secsort.internal.group.GroupRows;
import dev.secsort.internal.sort.FieldView;
import java.io.Serializable;

/** How one added column is computed. */
public sealed interface AddedColumn extends Serializable {
  String name();

  default Aggregate newAggregate() {
    return Aggregate.NONE;
  }

  /** Whether its aggregate must hold the whole group at the start, or else the rows before. */
  default boolean needsTotal() {
    return false;
  }

  RowFunction open(Aggregate aggregate);

  /** An aggregate of the rows up to and with each row. */
  record Running(String name, Aggregate.Factory factory) implements AddedColumn {
    @Override
    public Aggregate newAggregate() {
      return factory.create();
    }

    @Override
    public RowFunction open(Aggregate soFar) {
      return new RowFunction() {
        @Override
        public void write(FieldView row, GroupRows group, long rank, ByteSink out) {
          soFar.add(row);
          soFar.write(group, out);
        }
      };
    }
  }

  /** An aggregate of the whole group, the same in every row. */
  record Total(String name, Aggregate.Factory factory) implements AddedColumn {
    @Override
    public Aggregate newAggregate() {
      return factory.create();
    }

    @Override
    public boolean needsTotal() {
      return true;
    }

    @Override
    public RowFunction open(Aggregate total) {
      ByteSink text = new ByteSink();
      return new RowFunction() {
        @Override
        public void start(GroupRows group, long rank) {
          text.clear();
          total.write(group, text);
        }

        @Override
        public void write(FieldView row, GroupRows group, long rank, ByteSink out) {
          out.append(text);
        }
      };
    }
  }

  /** A field of the row that is so many later, or earlier if that is negative. */
  record Neighbour(String name, int field, int offset) implements AddedColumn {
    @Override
    public RowFunction open(Aggregate none) {
      GroupReader reader = new GroupReader();
      return new RowFunction() {
        @Override
        public void write(FieldView row, GroupRows group, long rank, ByteSink out) {
          if (rank + offset >= 0 && rank + offset < group.size()) {
            reader.fieldsAt(group, rank + offset).copy(field, out);
          }
        }
      };
    }
  }

  /** The mean over each row and those before it, {@code rows} in all. */
  record MovingMean(String name, Amount amount, int rows) implements AddedColumn {
    @Override
    public RowFunction open(Aggregate none) {
      GroupReader leaving = new GroupReader();
      Sum window = Sum.mean(amount);
      return new RowFunction() {
        @Override
        public void start(GroupRows group, long rank) {
          window.clear();
          for (long earlier = Math.max(0, rank - rows); earlier < rank; earlier++) {
            window.add(leaving.fieldsAt(group, earlier));
          }
        }

        @Override
        public void write(FieldView row, GroupRows group, long rank, ByteSink out) {
          if (rank >= rows) {
            window.remove(leaving.fieldsAt(group, rank - rows));
          }
          window.add(row);
          window.write(group, out);
        }
      };
    }
  }
}
