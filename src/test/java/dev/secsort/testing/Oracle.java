package dev.secsort.testing;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The naive answer: Strings, comparators and a stable sort. It shares no code with the product. */
public final class Oracle {
  private static final List<String> NULL_WORDS = List.of("", "NA", "N/A", "null", "NULL", "\\N");
  private static final Pattern RUN = Pattern.compile("[0-9]+|[^0-9]");

  private Oracle() {}

  /** A key column. {@code stated} is false if the job leaves its type to be found. */
  public record Key(
      int column, String type, boolean stated, boolean descending, Boolean nullsFirst) {
    public String spec() {
      String nulls = nullsFirst == null ? "" : nullsFirst ? ":nulls-first" : ":nulls-last";
      return (column + 1) + (stated ? ":" + type : "") + (descending ? ":desc" : "") + nulls;
    }
  }

  /** A row's values, and the text that it gives to the output. */
  public record Row(List<String> fields, String written) {}

  public static int compareText(String left, String right) {
    return Arrays.compare(left.codePoints().toArray(), right.codePoints().toArray());
  }

  public static Comparator<String> order(String type) {
    return switch (type) {
      case "text" -> Oracle::compareText;
      case "nocase" ->
          Comparator.comparing(
              text -> text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT), Oracle::compareText);
      case "number" -> Comparator.comparing(text -> new BigDecimal(text.strip()));
      case "time" -> Comparator.comparing(Oracle::instant);
      case "natural" -> Oracle::compareNatural;
      default -> throw new IllegalArgumentException(type);
    };
  }

  private static java.time.Instant instant(String text) {
    String full = text.length() == 10 ? text + "T00:00" : text.replace(' ', 'T');
    return OffsetDateTime.parse(full.matches(".*T.*[-+Z].*") ? full : full + "Z").toInstant();
  }

  private static int compareNatural(String left, String right) {
    Matcher one = RUN.matcher(left);
    Matcher other = RUN.matcher(right);
    while (true) {
      boolean leftGoesOn = one.find();
      boolean rightGoesOn = other.find();
      if (!leftGoesOn || !rightGoesOn) {
        return leftGoesOn == rightGoesOn ? compareText(left, right) : leftGoesOn ? 1 : -1;
      }
      int order =
          (one.group() + other.group()).matches("[0-9]+")
              ? new BigInteger(one.group()).compareTo(new BigInteger(other.group()))
              : compareText(one.group(), other.group());
      if (order != 0) {
        return order;
      }
    }
  }

  private static Comparator<Row> order(Key key, boolean isGroup, boolean tail) {
    boolean hasWords = key.type().equals("number") || key.type().equals("time");
    boolean nullsFirst = key.nullsFirst() != null ? key.nullsFirst() : tail && !isGroup;
    Comparator<String> values = key.descending() ? order(key.type()).reversed() : order(key.type());
    Comparator<String> order =
        Comparator.comparing(
            text -> text.isEmpty() || (hasWords && NULL_WORDS.contains(text)) ? null : text,
            nullsFirst ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    if (isGroup && !key.stated()) {
      order = order.thenComparing(key.descending() ? order("text").reversed() : order("text"));
    }
    return Comparator.comparing(row -> row.fields().get(key.column()), order);
  }

  /** The groups in order. A positive limit keeps the head of each, and a negative one the tail. */
  public static List<List<Row>> sort(
      List<Row> rows,
      List<Key> groupBy,
      List<Key> orderBy,
      boolean distinct,
      boolean isSortedSet,
      int limit) {
    Comparator<Row> byGroup = Comparator.comparing(unused -> 0);
    for (Key key : groupBy) {
      byGroup = byGroup.thenComparing(order(key, true, limit < 0));
    }
    Comparator<Row> whole = byGroup;
    for (Key key : orderBy) {
      whole = whole.thenComparing(order(key, false, limit < 0));
    }
    if (isSortedSet) {
      whole = whole.thenComparing(Row::written, Oracle::compareText);
    }
    Set<String> seen = new HashSet<>();
    List<List<Row>> groups = new ArrayList<>();
    Row previous = null;
    for (Row row : rows.stream().sorted(whole).toList()) {
      if (previous == null || byGroup.compare(previous, row) != 0) {
        groups.add(new ArrayList<>());
      }
      if (previous != null && whole.compare(previous, row) != 0) {
        seen.clear();
      }
      if (seen.add(row.written()) || !distinct) {
        groups.get(groups.size() - 1).add(row);
      }
      previous = row;
    }
    groups.replaceAll(
        group ->
            limit == 0 || Math.abs(limit) >= group.size()
                ? group
                : limit > 0
                    ? group.subList(0, limit)
                    : group.subList(group.size() + limit, group.size()));
    return groups;
  }
}
