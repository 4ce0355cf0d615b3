package dev.secsort.internal.group.function;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.group.GroupRows;
import dev.secsort.internal.sort.FieldView;
import java.io.Serializable;

/**
 * A function of some neighbouring rows of a group, which takes them in order. Aggregates of
 * neighbouring stretches combine into exactly what one aggregate of both would hold.
 */
public interface Aggregate extends Serializable {
  /** For a column that needs none. */
  Aggregate NONE = Nothing.INSTANCE;

  /** Makes aggregates of no rows. */
  interface Factory extends Serializable {
    Aggregate create();
  }

  void clear();

  void add(FieldView row);

  /** Takes in an aggregate from the same factory, of the rows that follow. */
  void append(Aggregate later);

  /**
   * Writes its value as text, or nothing for null. The rows so far start at the group's first.
   *
   * @throws ArithmeticException if that is a number with too many digits
   */
  void write(GroupRows group, ByteSink out);

  /** Keeps and writes nothing. */
  enum Nothing implements Aggregate {
    INSTANCE;

    @Override
    public void clear() {}

    @Override
    public void add(FieldView row) {}

    @Override
    public void append(Aggregate later) {}

    @Override
    public void write(GroupRows group, ByteSink out) {}
  }
}
