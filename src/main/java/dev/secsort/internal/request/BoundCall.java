package dev.secsort.internal.request;

import dev.secsort.internal.format.KeySpec;
import dev.secsort.internal.group.function.AddedColumn;
import dev.secsort.internal.group.function.Aggregate;
import dev.secsort.internal.group.function.Amount;
import dev.secsort.internal.group.function.Count;
import dev.secsort.internal.group.function.Difference;
import dev.secsort.internal.group.function.Percentile;
import dev.secsort.internal.group.function.Pick;
import dev.secsort.internal.group.function.Runs;
import dev.secsort.internal.group.function.Sessions;
import dev.secsort.internal.group.function.Sum;
import dev.secsort.internal.group.operator.Summarize;
import dev.secsort.internal.job.record.RecordField;
import dev.secsort.internal.order.KeyType;
import java.math.BigDecimal;
import java.util.Objects;

/** A call whose column has been found. Once types are chosen, it gives its function. */
final class BoundCall {
  private static final BigDecimal MEDIAN = BigDecimal.valueOf(50);

  private final Call call;
  private final GroupFunction.Reads reads;
  private final Side side;
  private final int index;

  /** Its place among the side's typed columns, if it is read by type. */
  private int typed;

  /** Asks the column's side for the fields that the function reads. */
  BoundCall(Call call, JobColumns columns, Side left) {
    this.call = call;
    reads = call.function().reads;
    KeySpec column = call.column();
    JobColumns.Place place =
        column == null ? new JobColumns.Place(left, 0) : columns.find(column.column());
    side = place.side();
    index = place.index();
    if (column != null) {
      bind(column, left);
    } else if (call.gap() != null) {
      if (left.keyCount == left.groupKeys) {
        throw call.wrong("it needs --order-by, for the key whose steps it measures");
      }
      typed = left.groupKeys;
      left.expectType(typed, call.gap().type());
      left.computeWith(typed);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void bind(KeySpec column, Side left) {
    boolean isOrderKey = side == left && left.isFirstOrderKey(index);
    KeyType keyType = side.keyTypeOf(index);
    KeyType type =
        reads.needsNumbers() ? KeyType.NUMBER : column.type() != null ? column.type() : keyType;
    if (reads.needsOrder() && !(isOrderKey && (keyType == null || type == keyType))) {
      throw call.wrong(
          "column "
              + column.column()
              + " must be the first order key"
              + (type == null ? "" : ", as " + type)
              + "; put it first in --order-by");
    } else if (reads.needsOrder() && type != null) {
      left.stateType(left.groupKeys, type);
    }
    boolean isAmount = reads.needsNumbers() || reads == GroupFunction.Reads.NUMBER_OR_TIME;
    if (isAmount && isOrderKey && (keyType == type || keyType == null)) {
      typed = left.groupKeys;
      if (type != null) {
        left.stateType(typed, type);
      }
    } else if (!readsOnlyText(column)) {
      typed = side.operand(column, index, type);
    }
    if (isAmount) {
      side.computeWith(typed);
    }
    if (readsDecimals()) {
      side.carry(new RecordField.Decimals(typed));
    } else if (readsOnlyText(column)
        || reads == GroupFunction.Reads.TEXT
        || reads == GroupFunction.Reads.TEXT_AND_KEY) {
      side.carry(new RecordField.Text(index));
      left.need(side == left ? index + 1 : 0);
    }
  }

  /** A function that needs no type still checks its column against a stated one. */
  private boolean readsOnlyText(KeySpec column) {
    return column.type() == null
        && (reads == GroupFunction.Reads.TEXT || reads == GroupFunction.Reads.TEXT_OR_STATED_KEY);
  }

  private boolean readsDecimals() {
    return reads == GroupFunction.Reads.NUMBER_AND_DECIMALS
        || reads == GroupFunction.Reads.NUMBER_OR_TIME;
  }

  /** Refuses a column whose chosen type does not suit the function. */
  void check(TypeChoice types) {
    if (reads == GroupFunction.Reads.NUMBER_OR_TIME || call.gap() != null) {
      types.requireNumbersOrTimes(side, typed, call.written());
    }
    if (call.gap() != null) {
      call.gap().requireFit(side.typed().get(typed), call.written());
    }
  }

  AddedColumn asAddedColumn() {
    int rows = call.number().intValue();
    return switch (call.function()) {
      case LAG -> new AddedColumn.Neighbour(call.name(), textField(), -rows);
      case LEAD -> new AddedColumn.Neighbour(call.name(), textField(), rows);
      case MOVING_MEAN -> new AddedColumn.MovingMean(call.name(), amount(), rows);
      default ->
          call.function().scope == GroupFunction.Scope.BOTH
              ? new AddedColumn.Total(call.name(), aggregate())
              : new AddedColumn.Running(call.name(), aggregate());
    };
  }

  Summarize.Cell asSummaryCell() {
    return call.function() == GroupFunction.LIST
        ? new Summarize.Items(textField())
        : new Summarize.Value(call.name(), aggregate());
  }

  private Aggregate.Factory aggregate() {
    int key = keyField();
    return switch (call.function()) {
      case ROW_NUMBER -> Count::ofRows;
      case COUNT -> call.column() == null ? Count::ofRows : () -> Count.ofValues(key);
      case RANK -> Runs::rank;
      case DENSE_RANK -> Runs::denseRank;
      case COUNT_DISTINCT -> () -> Runs.distinctValues(key);
      case STREAK -> {
        int field = readsOnlyText(Objects.requireNonNull(call.column())) ? textField() : key;
        yield () -> Runs.streak(field);
      }
      case FIRST -> pick(Pick.Rule.FIRST_ROW);
      case LAST -> pick(Pick.Rule.LAST_ROW);
      case FILL -> pick(Pick.Rule.LAST_VALUE);
      case MIN, RUNNING_MIN -> pick(Pick.Rule.LEAST_VALUE);
      case MAX, RUNNING_MAX -> pick(Pick.Rule.GREATEST_VALUE);
      default -> arithmetic(amount());
    };
  }

  private Aggregate.Factory pick(Pick.Rule rule) {
    int text = textField();
    int key = rule.readsKey() ? keyField() : text;
    return () -> new Pick(rule, text, key);
  }

  private Aggregate.Factory arithmetic(Amount amount) {
    boolean nullsFirst = side.typed().get(typed).rule().nullsFirst();
    BigDecimal number = call.gap() != null ? call.gap().size() : call.number();
    return switch (call.function()) {
      case SUM, RUNNING_SUM -> () -> Sum.of(amount);
      case MEAN -> () -> Sum.mean(amount);
      case DIFF -> () -> new Difference(amount);
      case SESSION -> () -> new Sessions(amount, number);
      case MEDIAN -> () -> new Percentile(amount, nullsFirst, MEDIAN);
      case PERCENTILE -> () -> new Percentile(amount, nullsFirst, number);
      default -> throw new IllegalStateException(call.function() + " is no aggregate");
    };
  }

  private int textField() {
    return side.numberOf(new RecordField.Text(index));
  }

  private int keyField() {
    return side.numberOf(new RecordField.Key(typed));
  }

  private Amount amount() {
    return Amount.of(
        side.typed().get(typed).rule(),
        typed < side.keyCount ? Amount.ORDER_KEY : keyField(),
        readsDecimals() ? side.numberOf(new RecordField.Decimals(typed)) : Amount.FEWEST_DECIMALS);
  }
}
