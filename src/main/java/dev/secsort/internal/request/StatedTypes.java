package dev.secsort.internal.request;

import dev.secsort.error.UsageException;
import dev.secsort.internal.format.Column;
import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.KeySpec;
import dev.secsort.internal.format.Table;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.order.Collation;
import dev.secsort.internal.order.KeyRule;
import dev.secsort.internal.order.KeyType;
import dev.secsort.internal.order.Spellings;
import dev.secsort.internal.order.TimeFormat;
import dev.secsort.internal.order.ValueFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of each typed column, wherever it was said: in a key, a function or an
 * option.
 */
final class StatedTypes {
  private final Request request;
  private final List<Side> sides;
  private final List<TimeFormat> timeFormats;

  /** Refuses a time pattern for a column that no side has. */
  StatedTypes(Request request, List<Side> sides) {
    this.request = request;
    this.sides = sides;
    timeFormats = TimeFormat.parseAll(request.options().timeFormats());
    for (TimeFormat format : timeFormats) {
      String column = format.column();
      if (column != null && sides.stream().allMatch(side -> placesOf(column, side).isEmpty())) {
        requireColumn(column);
      }
    }
  }

  private void requireColumn(String column) {
    Table table = sides.get(0).table;
    if (table.names().isEmpty() && !table.isBlank()) {
      throw new UsageException(
          "--time-format names column "
              + Messages.quote(column)
              + ", but the input has no header; give its position, or state --header");
    }
    try {
      table.indexOf(Column.parse(column));
    } catch (UsageException e) {
      throw new UsageException("--time-format: " + e.getMessage());
    }
  }

  private static List<Integer> placesOf(String column, Side side) {
    return Column.parse(column).candidates(side.table.names());
  }

  /** A side's typed columns. They are text until their formats are chosen. */
  List<KeyColumn> columnsOf(Side side) {
    return IntStream.range(0, side.wanted.size())
        .mapToObj(column -> columnOf(side, column))
        .toList();
  }

  private KeyColumn columnOf(Side side, int column) {
    Side.Wanted wanted = side.wanted.get(column);
    List<Side> sharing = column < side.keyCount ? sides : List.of(side);
    KeySpec spec = wanted.spec();
    if (spec.type() == null
        && sharing.stream().anyMatch(each -> ownPattern(each, column) != null)) {
      spec = spec.withType(KeyType.TIME);
    }
    boolean inferred = spec.type() == null;
    // The last rows of a group should be real values, not its nulls.
    boolean fromEnd = request.limit() != null && request.limit().fromEnd();
    KeyRule rule =
        new KeyRule(
            ValueFormat.TEXT,
            spec.type() == KeyType.COLLATE ? localeOf(sharing, column) : null,
            inferred,
            spec.descending(),
            Objects.requireNonNullElse(
                spec.nullsFirst(), fromEnd && wanted.role() == Side.Role.ORDER_KEY),
            inferred && wanted.role() == Side.Role.GROUP_KEY);
    String pattern = ownPattern(side, column);
    Spellings spellings = side.table.spellings();
    return new KeyColumn(
        spec,
        wanted.index(),
        rule,
        pattern == null ? spellings : spellings.withTimeFormat(pattern));
  }

  private @Nullable String ownPattern(Side side, int column) {
    for (TimeFormat format : timeFormats) {
      if (format.column() != null
          && placesOf(format.column(), side).contains(side.wanted.get(column).index())) {
        return format.pattern();
      }
    }
    return null;
  }

  /**
   * A column takes its collation from the other side of a join, or from another use of its field.
   */
  private static String localeOf(List<Side> sharing, int column) {
    List<String> own = locales(sharing.stream().map(side -> side.wanted.get(column)));
    if (own.size() > 1) {
      throw new UsageException(
          "both sides of a join have one collation, not " + String.join(" and ", own));
    }
    List<String> ofField =
        locales(
            sharing.stream()
                .flatMap(
                    side ->
                        side.wanted.stream()
                            .filter(other -> other.index() == side.wanted.get(column).index())));
    String locale = (own.isEmpty() ? ofField : own).get(0);
    Collation.of(locale); // So that a bad one is refused here, and not by a worker.
    return locale;
  }

  private static List<String> locales(Stream<Side.Wanted> columns) {
    return columns
        .map(column -> column.spec().locale())
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** The patterns that none of these columns is read by. */
  List<String> unusedPatterns(List<KeyColumn> columns) {
    return timeFormats.stream()
        .map(TimeFormat::pattern)
        .filter(
            pattern ->
                columns.stream()
                    .noneMatch(
                        column ->
                            column.rule().format() == ValueFormat.PATTERN
                                && pattern.equals(column.spellings().timeFormat())))
        .toList();
  }
}
