package dev.secsort.internal.request;

import dev.secsort.error.UsageException;
import dev.secsort.internal.format.Column;
import dev.secsort.internal.format.KeySpec;
import dev.secsort.internal.format.Template;
import dev.secsort.internal.format.delimited.Dialect;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.order.Spellings;
import dev.secsort.internal.order.TimePattern;
import dev.secsort.internal.sort.Limit;
import dev.secsort.job.JobOptions;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A job's options, parsed, and checked against each other before any file is touched. */
public record Request(
    JobOptions options,
    List<KeySpec> groupBy,
    List<KeySpec> orderBy,
    List<Column> columns,
    @Nullable Template template,
    @Nullable Limit limit,
    @Nullable String delimiter,
    @Nullable Charset charset) {

  private static final long LEAST_MEMORY = 1L << 20;

  public static Request parse(JobOptions options) {
    checkCombinations(options);
    if (options.timeFormat() != null) {
      TimePattern.check(options.timeFormat());
    }
    Request request =
        new Request(
            options,
            KeySpec.parseAll(options.groupBy()),
            KeySpec.parseAll(options.orderBy()),
            options.columns().stream()
                .flatMap(list -> Column.splitList(list).stream())
                .map(Column::parse)
                .toList(),
            templateOf(options),
            limitOf(options),
            options.delimiter() == null ? null : Dialect.parseDelimiter(options.delimiter()),
            charsetOf(options.encoding()));
    require(
        !Objects.equals(options.header(), false) || request.namedColumn() == null,
        "column " + request.namedColumn() + " is a name, which --no-header rules out");
    return request;
  }

  private static void checkCombinations(JobOptions options) {
    boolean hasColumns = !options.columns().isEmpty();
    require(
        options.template() == null || (options.collect() == null && !hasColumns),
        "--template cannot be used with --collect or --columns");
    require(options.collect() == null || !hasColumns, "--collect cannot be used with --columns");
    require(
        options.separator() == null || options.collect() != null, "--separator needs --collect");
    require(options.head() == null || options.tail() == null, "give --head or --tail, not both");
    require(options.memory() >= LEAST_MEMORY, "--memory must be at least 1m");
    require(!options.inputs().isEmpty(), "no input is given");
    require(
        options.inputs().indexOf("-") == options.inputs().lastIndexOf("-"),
        "standard input (-) can be read only once");
    String mark = options.decimalMark();
    if (mark != null) {
      require(
          mark.equals(".") || mark.equals(","),
          "--decimal-mark " + Messages.quote(mark) + ": give . or ,");
    }
  }

  private static void require(boolean holds, String message) {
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

  public boolean hasDefaultKeys() {
    return groupBy.isEmpty() && orderBy.isEmpty();
  }

  /** Every column that the user mentions. */
  public List<Column> mentionedColumns() {
    List<Column> mentioned = new ArrayList<>();
    groupBy.forEach(key -> mentioned.add(key.column()));
    orderBy.forEach(key -> mentioned.add(key.column()));
    mentioned.addAll(columns);
    if (template != null) {
      mentioned.addAll(template.columns());
    }
    return mentioned;
  }

  private @Nullable Column namedColumn() {
    return mentionedColumns().stream()
        .filter(Column.Name.class::isInstance)
        .findFirst()
        .orElse(null);
  }

  public boolean expectsHeader() {
    return Objects.equals(options.header(), true) || namedColumn() != null;
  }

  public Spellings spellings(Dialect dialect) {
    String mark = options.decimalMark();
    return new Spellings(
        mark == null ? null : mark.charAt(0),
        options.timeFormat(),
        dialect.delimiter().equals(";"));
  }
}
