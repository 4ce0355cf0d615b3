package dev.secsort.testing;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The functions of a group, each by a plain look at a list of rows. A row maps names to values. It
 * shares no code with the product.
 *
 * @param types of each column
 * @param orderKey the only one; null if there is none
 */
public record NaiveFunctions(Map<String, String> types, String orderKey) {
  public boolean isNull(String column, String value) {
    return value.isEmpty() || (!types.get(column).equals("text") && value.equals("NA"));
  }

  /** A time is its seconds. */
  public BigDecimal amount(String column, String value) {
    if (types.get(column).equals("time")) {
      Instant time = Instant.parse(value);
      return BigDecimal.valueOf(time.getEpochSecond()).add(BigDecimal.valueOf(time.getNano(), 9));
    }
    BigDecimal number = new BigDecimal(value);
    return number.setScale(Math.max(0, number.scale()));
  }

  /** Nulls come last. */
  public Comparator<String> order(String column) {
    return Comparator.comparing(
        value -> isNull(column, value) ? null : value,
        Comparator.nullsLast(Oracle.order(types.get(column))));
  }

  public boolean tie(Map<String, String> one, Map<String, String> other) {
    return orderKey == null || order(orderKey).compare(one.get(orderKey), other.get(orderKey)) == 0;
  }

  /** The value of a call such as {@code lag(v,2)}, for one row of a group. */
  public String valueOf(String call, List<Map<String, String>> group, int row) {
    String[] words = call.split("[(,)]", -1);
    String column = words[1];
    int n = words[2].matches("\\d+") ? Integer.parseInt(words[2]) : 1;
    List<Map<String, String>> soFar = group.subList(0, row + 1);
    return switch (words[0]) {
      case "row_number" -> String.valueOf(row + 1);
      case "rank" ->
          String.valueOf(1 + soFar.stream().filter(each -> !tie(each, group.get(row))).count());
      case "dense_rank" -> runs(soFar, (one, other) -> !tie(one, other));
      case "streak" -> runs(soFar, (one, other) -> !one.get(column).equals(other.get(column)));
      case "lag" -> row - n < 0 ? "" : group.get(row - n).get(column);
      case "lead" -> row + n >= group.size() ? "" : group.get(row + n).get(column);
      case "fill" -> values(column, soFar).reduce("", (earlier, later) -> later);
      case "diff" ->
          row == 0
              ? ""
              : difference(column, group.get(row - 1).get(column), group.get(row).get(column));
      case "running_sum", "running_min", "running_max" ->
          valueOf(call.replace("running_", ""), soFar, 0);
      case "moving_mean" ->
          valueOf("mean(" + column + ")", soFar.subList(Math.max(0, row + 1 - n), row + 1), 0);
      case "session" -> session(gapOf(column), soFar);
      default -> total(words[0], column, words[2], group);
    };
  }

  private String total(
      String function, String column, String percent, List<Map<String, String>> group) {
    if (column.isEmpty()) {
      return String.valueOf(group.size());
    }
    List<String> values = values(column, group).toList();
    return switch (function) {
      case "count" -> String.valueOf(values.size());
      case "first" -> group.get(0).get(column);
      case "last" -> group.get(group.size() - 1).get(column);
      case "min" -> values.stream().sorted(order(column)).findFirst().orElse("");
      case "max" -> values.stream().sorted(order(column).reversed()).findFirst().orElse("");
      case "list" -> list(group.stream().map(row -> row.get(column)));
      case "count_distinct" -> {
        Set<String> distinct = new TreeSet<>(order(column));
        distinct.addAll(values);
        yield String.valueOf(distinct.size());
      }
      default ->
          values.isEmpty()
              ? ""
              : arithmetic(
                  function,
                  percent,
                  values.stream().map(value -> amount(column, value)).sorted().toList());
    };
  }

  public static String list(Stream<String> items) {
    return items
        .map(item -> item.matches("(?s).*[,\"].*") ? quoted(item) : item)
        .collect(joining(","));
  }

  public static String quoted(String value) {
    return '"' + value.replace("\"", "\"\"") + '"';
  }

  private static String arithmetic(String function, String percent, List<BigDecimal> ascending) {
    BigDecimal sum = ascending.stream().reduce(BigDecimal::add).orElseThrow();
    if (function.equals("sum")) {
      return sum.toPlainString();
    } else if (function.equals("mean")) {
      return trimmed(
          sum.divide(
              BigDecimal.valueOf(ascending.size()), new MathContext(15, RoundingMode.HALF_EVEN)));
    }
    BigDecimal place =
        new BigDecimal(function.equals("median") ? "50" : percent)
            .movePointLeft(2)
            .multiply(BigDecimal.valueOf(ascending.size() - 1));
    BigDecimal below = ascending.get(place.intValue());
    BigDecimal above = ascending.get(place.setScale(0, RoundingMode.CEILING).intValue());
    return trimmed(below.add(above.subtract(below).multiply(place.remainder(BigDecimal.ONE))));
  }

  private Stream<String> values(String column, List<Map<String, String>> rows) {
    return rows.stream().map(row -> row.get(column)).filter(value -> !isNull(column, value));
  }

  private static <T> String runs(List<T> rows, BiPredicate<T, T> breaksBetween) {
    return String.valueOf(
        1
            + IntStream.range(1, rows.size())
                .filter(row -> breaksBetween.test(rows.get(row - 1), rows.get(row)))
                .count());
  }

  private String difference(String column, String earlier, String later) {
    if (isNull(column, earlier) || isNull(column, later)) {
      return "";
    }
    BigDecimal difference = amount(column, later).subtract(amount(column, earlier));
    return types.get(column).equals("time") ? trimmed(difference) : difference.toPlainString();
  }

  /** In seconds, if it has a unit. */
  public static BigDecimal gapOf(String text) {
    return text.endsWith("ms")
        ? new BigDecimal(text.replace("ms", "")).movePointLeft(3)
        : new BigDecimal(text.replace("s", ""));
  }

  private String session(BigDecimal gap, List<Map<String, String>> soFar) {
    if (isNull(orderKey, soFar.get(soFar.size() - 1).get(orderKey))) {
      return "";
    }
    return runs(
        values(orderKey, soFar).map(value -> amount(orderKey, value)).toList(),
        (one, other) -> one.subtract(other).abs().compareTo(gap) > 0);
  }

  private static String trimmed(BigDecimal value) {
    return value.stripTrailingZeros().toPlainString();
  }
}
