package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.error.UsageException;
import dev.secsort.internal.format.Column;
import dev.secsort.internal.message.Messages;
import java.util.List;

/**
 * Refuses the tops of files that could be read in two ways, of which the user has chosen neither.
 */
final class Doubts {
  private static final String HEADER_OR_NOT =
      "state --header if it is a header, or --no-header if not";

  private Doubts() {}

  /** For a user who said nothing of a header: refuses a first row that may be one. */
  static void requireNoHeader(FileTop top, RowShape belowFirst, List<Column> columns) {
    HeadRow first = top.rows().get(0);
    for (Column column : columns) {
      if (column.candidates(List.of()).get(0) >= top.widest()
          && first.fields().contains(column.toString())) {
        throw new UsageException(
            top.table().name()
                + ": there is no column "
                + column
                + ". "
                + Heading.digitsAdvice(column));
      }
    }
    requireData(first, belowFirst);
    boolean usuallyHasHeader = List.of(",", ";").contains(top.dialect().delimiter());
    if (usuallyHasHeader && !belowFirst.hasTypedColumns() && !belowFirst.holdsNumberOrTime(first)) {
      throw first.fault("no column of numbers or times tells what this line is; " + HEADER_OR_NOT);
    }
  }

  static void requireData(HeadRow first, RowShape shape) {
    String text = shape.textAboveTypes(first);
    if (text != null) {
      throw first.fault(
          "this line has "
              + Messages.quote(text)
              + " above a column of numbers or times; "
              + HEADER_OR_NOT);
    }
  }

  /**
   * With no header to compare, a later file's first row must show that it is like the first file.
   */
  static void requireSameDelimiter(FileTop later) {
    String delimiter = later.dialect().delimiter();
    TextOptions options = later.preamble().options();
    if (later.rows().get(0).width() > 1
        || delimiter.equals(Dialect.NONE)
        || options.delimiter() != null) {
      return;
    }
    List<Dialect> all =
        DelimiterChoice.CANDIDATES.stream()
            .map(each -> options.dialect(each, later.dialect().crEndsLines()))
            .toList();
    String own = DelimiterChoice.choose(later.table(), all).delimiter();
    if (!own.equals(Dialect.NONE) && !own.equals(delimiter)) {
      throw later
          .rows()
          .get(0)
          .fault(
              "this file is split by "
                  + Messages.quote(own)
                  + ", but the first one by "
                  + Messages.quote(delimiter));
    }
  }

  /** Lines such as {@code 10::5::3} would be sorted as text, or by the commas in their values. */
  static void requireNoDoubleColons(FileTop top) {
    if (Dialect.usuallyQuotes(top.dialect().delimiter())
        && !top.rows().isEmpty()
        && top.rows().stream().allMatch(row -> new String(row.raw(), UTF_8).contains("::"))) {
      throw top.rows()
          .get(0)
          .fault(
              "every line holds '::'; state --delimiter :: if that separates the fields, or else state"
                  + " the keys, as in --group-by 1");
    }
  }

  /**
   * Refuses rows that are all wider than their header, since it may be the header that is wrong.
   */
  static void requireNamesForAll(FileTop top, HeadRow header) {
    List<HeadRow> rows = top.rows();
    int width = header.width();
    if (rows.stream().anyMatch(row -> row.width() <= width)
        || rows.stream().noneMatch(row -> row.filledWidth() > width)) {
      return;
    }
    StringBuilder reason = new StringBuilder("the header has " + Messages.count(width, "field"));
    if (rows.stream().allMatch(row -> row.filledWidth() <= width + 1)) {
      reason.append(
          ", but the rows have one more. State --row-names if the first column is the one");
      reason.append(" with no name, as R writes, or --ragged if the last is");
    } else {
      reason.append(", but the rows have more. State --ragged if the last columns have no names");
    }
    reason.append("; --skip ").append(header.line()).append(" if this line is no header");
    reason.append(
        width == 1
            ? "; --delimiter "
                + (top.dialect().delimiter().equals("\t") ? "'\\x01'" : "tab")
                + " if the rows are one column"
            : "; --escape '\\' or --quote CHAR if values hold the delimiter");
    throw header.fault(reason.toString());
  }
}
