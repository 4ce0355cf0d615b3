package dev.secsort.internal.group.operator;

import dev.secsort.error.SortException;
import dev.secsort.internal.group.Summary;
import dev.secsort.internal.group.function.Aggregate;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.sort.FieldView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Several aggregates of the same rows. */
public final class Aggregates implements Summary {
  private static final long serialVersionUID = 1;

  private final Aggregate[] all;
  private transient @Nullable FieldView view;

  Aggregates(List<Aggregate> all) {
    this.all = all.toArray(new Aggregate[0]);
  }

  Aggregate get(int index) {
    return all[index];
  }

  boolean isEmpty() {
    return all.length == 0;
  }

  void clear() {
    for (Aggregate each : all) {
      each.clear();
    }
  }

  @Override
  public void accept(byte[] bytes, int record) {
    if (view == null) {
      view = new FieldView();
    }
    FieldView row = view.load(bytes, record);
    for (Aggregate each : all) {
      each.add(row);
    }
  }

  @Override
  public void acceptAll(byte[] bytes, int[] records, int from, int to) {
    for (int i = from; i < to; i++) {
      accept(bytes, records[i]);
    }
  }

  @Override
  public void append(Summary later) {
    for (int i = 0; i < all.length; i++) {
      all[i].append(((Aggregates) later).all[i]);
    }
  }

  static SortException tooLong(String column, ArithmeticException cause) {
    return new SortException(
        "a value of " + Messages.quote(column) + " " + cause.getMessage(), cause);
  }
}
