package dev.secsort.internal.group.function;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.group.GroupRows;
import dev.secsort.internal.sort.FieldView;
import java.util.Arrays;

/** One row's field, as it was typed. */
public final class Pick extends Aggregate {
  private static final long serialVersionUID = 1;

  /** Which row. Of several least or greatest ones it is the first. */
  public enum Rule {
    FIRST_ROW,
    LAST_ROW,
    LAST_VALUE,
    LEAST_VALUE,
    GREATEST_VALUE;

    public boolean readsKey() {
      return this != FIRST_ROW && this != LAST_ROW;
    }
  }

  private final Rule rule;
  private final int textField;
  private final int keyField;
  private final ByteSink text = new ByteSink(0);
  private final ByteSink key = new ByteSink(0);
  private boolean isPicked;

  /** The key field is read only by a rule that {@linkplain Rule#readsKey says so}. */
  public Pick(Rule rule, int textField, int keyField) {
    this.rule = rule;
    this.textField = textField;
    this.keyField = keyField;
  }

  @Override
  public void clear() {
    text.clear();
    isPicked = false;
  }

  @Override
  public void add(FieldView row) {
    boolean isNull = rule.readsKey() && Amount.isNull(row, keyField);
    if (!isNull && takes(row.bytes(), row.from(keyField), row.to(keyField))) {
      text.clear();
      row.copy(textField, text);
    }
  }

  @Override
  public void append(Aggregate aggregate) {
    Pick later = (Pick) aggregate;
    if (later.isPicked && takes(later.key.bytes(), 0, later.key.size())) {
      text.clear();
      text.append(later.text);
    }
  }

  /** Says whether a later row with this key is the pick from now on, and if so keeps the key. */
  private boolean takes(byte[] bytes, int from, int to) {
    boolean isFirst = !isPicked;
    isPicked = true;
    if (rule != Rule.LEAST_VALUE && rule != Rule.GREATEST_VALUE) {
      return isFirst || rule != Rule.FIRST_ROW;
    }
    int order = Arrays.compareUnsigned(bytes, from, to, key.bytes(), 0, key.size());
    boolean isBetter = isFirst || (rule == Rule.LEAST_VALUE ? order < 0 : order > 0);
    if (isBetter) {
      key.clear();
      key.append(bytes, from, to - from);
    }
    return isBetter;
  }

  @Override
  public void write(GroupRows group, ByteSink out) {
    out.append(text);
  }
}
