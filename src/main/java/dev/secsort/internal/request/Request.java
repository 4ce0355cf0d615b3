package dev.secsort.internal.request;

import dev.secsort.error.UsageException;
import dev.secsort.internal.format.Column;
import dev.secsort.internal.format.KeySpec;
import dev.secsort.internal.format.Template;
import dev.secsort.internal.format.delimited.Dialect;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.order.TimeFormat;
import dev.secsort.internal.sort.Limit;
import dev.secsort.job.JobOptions;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job's options, parsed, and checked against each other before any file is touched. */
public final class Request {
  private static final long LEAST_MEMORY = 1L << 20;

  private final JobOptions options;
  private final List<KeySpec> groupBy;
  private final List<KeySpec> orderBy;
  private final boolean hasDefaultKeys;
  private final List<Column> columns;
  private final @Nullable Template template;
  private final List<Call> added;
  private final List<Call> summaries;
  private final @Nullable JoinRequest join;
  private final @Nullable Limit limit;
  private final @Nullable String delimiter;
  private final @Nullable Charset charset;

  private Request(JobOptions options) {
    this.options = options;
    List<KeySpec> statedGroups = KeySpec.parseAll(options.groupBy());
    List<KeySpec> statedOrder = KeySpec.parseAll(options.orderBy());
    columns =
        options.columns().stream()
            .flatMap(list -> Column.splitList(list).stream())
            .map(Column::parse)
            .toList();
    template = templateOf(options);
    added = options.add().stream().map(text -> Call.parse(GroupFunction.Scope.ADD, text)).toList();
    summaries =
        options.summarize().stream()
            .map(text -> Call.parse(GroupFunction.Scope.SUMMARIZE, text))
            .toList();
    limit = limitOf(options);
    delimiter = options.delimiter() == null ? null : Dialect.parseDelimiter(options.delimiter());
    charset = charsetOf(options.encoding());
    join = JoinRequest.parse(options, statedGroups, statedOrder);

    boolean hasNoKeys = statedGroups.isEmpty() && statedOrder.isEmpty();
    groupBy = hasNoKeys ? List.of(KeySpec.untyped(1)) : statedGroups;
    // An order key would turn a look-up into an as-of join.
    orderBy =
        statedOrder.isEmpty() && join == null
            ? impliedOrder(summaries.isEmpty() ? added : summaries)
            : statedOrder;
    hasDefaultKeys = hasNoKeys && orderBy.isEmpty();
  }

  public static Request parse(JobOptions options) {
    TimeFormat.parseAll(options.timeFormats());
    Request request = new Request(options);
    checkCombinations(options);
    require(
        options.separator() == null
            || options.collect() != null
            || request.summaries.stream().anyMatch(call -> call.function() == GroupFunction.LIST),
        "--separator needs --collect, or list() in --summarize");
    List<Column> mentioned = new ArrayList<>(request.mentionedColumns());
    if (request.join != null) {
      request.join.keys().forEach(key -> mentioned.add(key.column()));
    }
    Column name = firstName(mentioned);
    require(
        !Objects.equals(options.header(), false) || name == null,
        "column " + name + " is a name, which --no-header rules out");
    return request;
  }

  /** The column of the first function that needs its values in order, if there is one. */
  private static List<KeySpec> impliedOrder(List<Call> calls) {
    return calls.stream()
        .filter(call -> call.function().reads.needsOrder())
        .map(call -> Objects.requireNonNull(call.column()))
        .limit(1)
        .toList();
  }

  private static void checkCombinations(JobOptions options) {
    boolean hasColumns = !options.columns().isEmpty();
    require(
        options.template() == null || (options.collect() == null && !hasColumns),
        "--template cannot be used with --collect or --columns");
    require(options.collect() == null || !hasColumns, "--collect cannot be used with --columns");
    require(
        options.summarize().isEmpty()
            || (options.add().isEmpty()
                && options.collect() == null
                && options.template() == null
                && !hasColumns),
        "--summarize cannot be used with --add, --collect, --columns or --template");
    require(
        !options.ties() || options.head() != null || options.tail() != null,
        "--ties needs --head or --tail");
    require(options.head() == null || options.tail() == null, "give --head or --tail, not both");
    require(options.memory() >= LEAST_MEMORY, "--memory must be at least 1m");
    require(!options.inputs().isEmpty(), "no input is given");
    require(
        Collections.frequency(options.allInputs(), "-") <= 1,
        "standard input (-) can be read only once");
    String mark = options.decimalMark();
    if (mark != null) {
      require(
          mark.equals(".") || mark.equals(","),
          "--decimal-mark " + Messages.quote(mark) + ": give . or ,");
    }
  }

  static void require(boolean holds, String message) {
    if (!holds) {
      throw new UsageException(message);
    }
  }

  private static @Nullable Template templateOf(JobOptions options) {
    if (options.collect() != null) {
      return Template.parseItem(options.collect());
    }
    return options.template() == null ? null : Template.parse(options.template());
  }

  private static @Nullable Limit limitOf(JobOptions options) {
    boolean fromEnd = options.tail() != null;
    Long rows = fromEnd ? options.tail() : options.head();
    if (rows == null) {
      return null;
    }
    require(rows >= 1, (fromEnd ? "--tail " : "--head ") + rows + ": give a number from 1 up");
    return new Limit(rows, fromEnd);
  }

  private static @Nullable Charset charsetOf(@Nullable String name) {
    if (name == null) {
      return null;
    }
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "--encoding "
              + Messages.quote(name)
              + " is unknown; give a name such as UTF-16LE, windows-1252, GBK or Shift_JIS");
    }
  }

  public JobOptions options() {
    return options;
  }

  List<KeySpec> groupBy() {
    return groupBy;
  }

  List<KeySpec> orderBy() {
    return orderBy;
  }

  List<Column> columns() {
    return columns;
  }

  @Nullable Template template() {
    return template;
  }

  List<Call> added() {
    return added;
  }

  List<Call> summaries() {
    return summaries;
  }

  @Nullable JoinRequest join() {
    return join;
  }

  @Nullable Limit limit() {
    return limit;
  }

  @Nullable String delimiter() {
    return delimiter;
  }

  @Nullable Charset charset() {
    return charset;
  }

  /** Whether the order key is the second column, if there is one. */
  boolean hasDefaultKeys() {
    return hasDefaultKeys;
  }

  /** Those of {@code --add} or of {@code --summarize}. */
  List<Call> calls() {
    return summaries.isEmpty() ? added : summaries;
  }

  private List<Column> keyColumns() {
    return Stream.concat(groupBy.stream(), orderBy.stream()).map(KeySpec::column).toList();
  }

  /** Every column that the user expects in a file, but for a right side's own keys. */
  private List<Column> mentionedColumns() {
    List<Column> mentioned = new ArrayList<>(columns);
    if (template != null) {
      mentioned.addAll(template.columns());
    }
    calls().stream()
        .map(Call::column)
        .filter(Objects::nonNull)
        .forEach(key -> mentioned.add(key.column()));
    added.forEach(call -> mentioned.removeAll(List.of(new Column.Name(call.name()))));
    mentioned.addAll(0, keyColumns());
    return mentioned;
  }

  /** The columns that must be in the first input. In a join, only its keys are known to be. */
  List<Column> leftColumns() {
    return join == null ? mentionedColumns() : keyColumns();
  }

  private static @Nullable Column firstName(List<Column> columns) {
    return columns.stream().filter(Column.Name.class::isInstance).findFirst().orElse(null);
  }

  boolean expectsHeader() {
    return Objects.equals(options.header(), true) || firstName(mentionedColumns()) != null;
  }

  /** A right side whose own keys are positions has a header only if the user says so. */
  boolean expectsRightHeader() {
    JoinRequest right = Objects.requireNonNull(join);
    return right.hasOwnKeys()
        ? Objects.equals(options.header(), true)
            || firstName(right.keys().stream().map(KeySpec::column).toList()) != null
        : expectsHeader();
  }
}
