package dev.secsort.internal.request;

import dev.secsort.error.UsageException;
import dev.secsort.internal.format.Column;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.InputFormat;
import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.KeySpec;
import dev.secsort.internal.format.Opener;
import dev.secsort.internal.format.OutputFormat;
import dev.secsort.internal.format.OutputShape;
import dev.secsort.internal.format.Parallel;
import dev.secsort.internal.format.RecordShape;
import dev.secsort.internal.format.Table;
import dev.secsort.internal.format.Template;
import dev.secsort.internal.format.delimited.DelimitedFormat;
import dev.secsort.internal.group.RowIdentity;
import dev.secsort.internal.group.function.Amount;
import dev.secsort.internal.group.operator.Join;
import dev.secsort.internal.job.plan.Input;
import dev.secsort.internal.job.plan.Job;
import dev.secsort.internal.job.record.RecordField;
import dev.secsort.internal.job.record.RecordSchema;
import dev.secsort.internal.order.KeyType;
import dev.secsort.internal.sort.Records;
import dev.secsort.internal.storage.InputFinder;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Looks at a request's files, and makes a job of it. */
public final class JobBinder {
  private final Request request;
  private final @Nullable JoinRequest join;
  private final Side left;
  private final @Nullable Side right;

  private JobBinder(Request request, Opener opener, JobListener listener) {
    this.request = request;
    join = request.join();
    JobOptions options = request.options();
    int threads = Parallel.threadsFor(options);
    InputFormat format = new DelimitedFormat(request.text(), threads);
    Function<List<String>, List<InputFile>> open =
        inputs ->
            Parallel.map(
                InputFinder.find(inputs), threads, found -> opener.open(found, request.charset()));

    Table table =
        format.survey(
            open.apply(options.inputs()), request.leftColumns(), request.expectsHeader(), listener);
    boolean hasDefaultOrder = request.hasDefaultKeys() && !table.isPlainlyOneColumn();
    left =
        new Side(
            table,
            request.groupBy(),
            hasDefaultOrder ? List.of(KeySpec.untyped(2)) : request.orderBy());
    if (join == null) {
      right = null;
    } else {
      List<Column> keys = join.keys().stream().map(KeySpec::column).toList();
      Table other =
          format.survey(
              open.apply(List.of(join.right())), keys, request.expectsRightHeader(), listener);
      right = new Side(other, join.groupBy(), join.orderBy());
      left.carry(new RecordField.Flags(false));
      right.carry(new RecordField.Flags(true));
      if (join.isLookUp()) {
        right.carry(new RecordField.Origin());
      }
    }
  }

  public static Job bind(Request request, Opener opener, JobListener listener) {
    return new JobBinder(request, opener, listener).bind(listener);
  }

  private Job bind(JobListener listener) {
    JobColumns columns = new JobColumns(left, right, request.added());
    List<BoundCall> calls =
        request.calls().stream().map(call -> new BoundCall(call, columns, left)).toList();
    if (join != null && right != null) {
      prepare(join, right);
    }
    OutputShape shape = shapeOf(columns);
    left.need(shape.fieldsNeeded());

    TypeChoice types =
        new TypeChoice(request, right == null ? List.of(left) : List.of(left, right));
    calls.forEach(call -> call.check(types));
    Join operator = join == null ? null : joinOf(join, columns, types);
    types.report(listener);

    boolean hasFields = right != null || !calls.isEmpty();
    RecordShape.Repeats repeats = repeatsOf(hasFields);
    OutputFormat output =
        left.table.output(
            shape,
            new RecordShape(
                left.typed().subList(0, left.keyCount),
                left.groupKeys,
                repeats,
                hasFields ? OptionalInt.of(left.fieldCount()) : OptionalInt.empty()));
    int fieldsRead = left.fieldCount() + output.fieldCount();

    List<RecordSchema> sides = new ArrayList<>();
    sides.add(left.schema(endingOf(false, repeats), false, output));
    if (right != null) {
      right.placeFieldsAt(fieldsRead - 1); // Its flags are not joined on.
      // Under a header, the format has already checked each row's width.
      boolean mayLoseFields = right.table.names().isEmpty() && !request.options().ragged();
      sides.add(right.schema(endingOf(true, repeats), mayLoseFields, () -> rows -> List.of()));
    }
    RowIdentity identity =
        repeats == RecordShape.Repeats.BY_KEY
            ? Records::next
            : operator != null ? operator.identity() : output.identity();
    return new Job(
        Input.of(sides),
        new Operators(request).chain(identity, operator, calls, fieldsRead),
        output);
  }

  /** A plain list that nothing else gives an order is a sorted set. */
  private RecordShape.Repeats repeatsOf(boolean hasFields) {
    if (!request.options().distinct()) {
      return RecordShape.Repeats.NOT_AT_ALL;
    }
    boolean hasNoOrder = left.keyCount == left.groupKeys && request.limit() == null;
    return request.options().collect() != null && hasNoOrder && !hasFields
        ? RecordShape.Repeats.BY_KEY
        : RecordShape.Repeats.BY_PAYLOAD;
  }

  /** Makes the keys of the two sides alike, with what the join needs of them. */
  private void prepare(JoinRequest asked, Side other) {
    for (int key = 0; key < left.keyCount; key++) {
      KeyType type = left.wanted.get(key).spec().type();
      KeyType rightType = other.wanted.get(key).spec().type();
      if (type != null && rightType != null && type != rightType) {
        throw new UsageException(
            "column "
                + left.wanted.get(key).spec().column()
                + " cannot be both "
                + type
                + " and "
                + rightType);
      }
      KeyType stated = type != null ? type : rightType;
      KeyType expected =
          key == left.groupKeys && asked.within() != null
              ? asked.within().type()
              : left.wanted.get(key).ifNoValues();
      for (Side side : List.of(left, other)) {
        side.expectType(key, expected);
        if (stated != null) {
          side.stateType(key, stated);
        }
        if (key == left.groupKeys && asked.measures()) {
          side.computeWith(key);
        }
      }
    }
  }

  private Join joinOf(JoinRequest asked, JobColumns columns, TypeChoice types) {
    Join.Rule rule = new Join.Adjacent(asked.direction());
    if (asked.isLookUp()) {
      rule = new Join.LookUp();
    } else if (asked.measures()) {
      Gap within = asked.within();
      types.requireNumbersOrTimes(
          left, left.groupKeys, within != null ? "--within" : "--direction nearest");
      KeyColumn key = left.typed().get(left.groupKeys);
      if (within != null) {
        within.requireFit(key, "--within " + request.options().within());
      }
      Amount amount = Amount.of(key.rule(), Amount.ORDER_KEY, Amount.FEWEST_DECIMALS);
      rule = new Join.Measured(asked.direction(), amount, within == null ? null : within.size());
    }
    return new Join(rule, columns.joinedFields(), asked.inner());
  }

  private RecordSchema.KeyEnding endingOf(boolean isRight, RecordShape.Repeats repeats) {
    Byte side = null;
    if (join != null) {
      side = (byte) (isRight == (join.direction() == Join.Direction.FORWARD) ? 1 : 0);
    }
    return new RecordSchema.KeyEnding(side, repeats == RecordShape.Repeats.BY_KEY);
  }

  private OutputShape shapeOf(JobColumns columns) {
    String separator =
        Template.unescape(Objects.requireNonNullElse(request.options().separator(), ","));
    Template template = request.template();
    if (!request.summaries().isEmpty()) {
      List<String> names = left.table.names();
      JobColumns.requireNewNames(
          request.summaries(),
          left.wanted.stream()
              .limit(left.groupKeys)
              .map(Side.Wanted::index)
              .filter(index -> index < names.size())
              .map(names::get)
              .toList());
      return new OutputShape.Summaries(
          request.summaries().stream().map(Call::name).toList(), separator);
    } else if (template != null) {
      OutputShape.Filled filled =
          new OutputShape.Filled(template.literals(), columns.forOutput(template.columns()));
      return request.options().collect() == null
          ? filled
          : new OutputShape.Collected(filled, separator);
    }
    return request.columns().isEmpty()
        ? new OutputShape.WholeRows(columns.appended())
        : new OutputShape.Chosen(columns.forOutput(request.columns()));
  }
}
