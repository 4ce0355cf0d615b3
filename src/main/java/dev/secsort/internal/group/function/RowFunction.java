package dev.secsort.internal.group.function;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.group.GroupRows;
import dev.secsort.internal.sort.FieldView;

/** Gives an added column's text for one row after another. Not thread-safe. */
public abstract class RowFunction {
  /** The next row is this one of a group. */
  public void start(GroupRows group, long rank) {}

  public abstract void write(FieldView row, GroupRows group, long rank, ByteSink out);
}
