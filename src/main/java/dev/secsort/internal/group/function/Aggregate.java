package dev.secsort.internal.group.function;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.group.GroupRows;
import dev.secsort.internal.sort.FieldView;
import java.io.Serializable;

/**
 * A function of some neighbouring rows of a group, which takes them in order. Aggregates of
 * neighbouring stretches combine into exactly what one aggregate of both would hold.
 *
 * <p>It is a class, since calls for each row cost less through a class than through an interface.
 */
public abstract class Aggregate implements Serializable {
  private static final long serialVersionUID = 1;

  /** For a column that needs none. */
  public static final Aggregate NONE = new Nothing();

  /** Makes aggregates of no rows. */
  public interface Factory extends Serializable {
    Aggregate create();
  }

  public abstract void clear();

  public abstract void add(FieldView row);

  /** Takes in an aggregate from the same factory, of the rows that follow. */
  public abstract void append(Aggregate later);

  /**
   * Writes its value as text, or nothing for null. The rows so far start at the group's first.
   *
   * @throws ArithmeticException if that is a number with too many digits
   */
  public abstract void write(GroupRows group, ByteSink out);

  private static final class Nothing extends Aggregate {
    private static final long serialVersionUID = 1;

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
