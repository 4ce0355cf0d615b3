package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.error.SortException;
import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.format.Column;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.order.FormatMask;
import dev.secsort.internal.order.Spellings;
import dev.secsort.internal.order.ValueSurvey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells titles, the header and data apart, from the first rows of the first file. */
public final class HeaderRules {
  private static final int SAMPLE_ROWS = 200;
  private static final int SAMPLE_BYTES = 256 << 10;

  private static final String REMEDY = "state --header if it is a header, or --no-header if not";

  private final String file;
  private final Dialect dialect;
  private final List<HeadRow> rows;
  private final Spellings spellings;
  private final Map<Integer, Integer> rowsByWidth = new HashMap<>();

  /** Takes at least one row. */
  public HeaderRules(String file, Dialect dialect, List<HeadRow> rows, Spellings spellings) {
    this.file = file;
    this.dialect = dialect;
    this.rows = rows;
    this.spellings = spellings;
    rows.forEach(row -> rowsByWidth.merge(row.fields().size(), 1, Integer::sum));
  }

  /** Whether these first rows are enough to judge by. */
  public static boolean isSample(List<HeadRow> rows, long bytes) {
    return rows.size() >= SAMPLE_ROWS || (bytes >= SAMPLE_BYTES && rows.size() > 1);
  }

  /** For rows read with quoting off: whether the columns can be found only by turning it on. */
  public static boolean quotesNames(List<HeadRow> rows, List<Column> columns) {
    List<Column> quoted =
        columns.stream()
            .map(
                column ->
                    column instanceof Column.Name name
                        ? new Column.Name('"' + name.name() + '"')
                        : column)
            .toList();
    return rows.stream().noneMatch(row -> holdsAll(row, columns))
        && rows.stream().anyMatch(row -> holdsAll(row, quoted));
  }

  public Heading withoutHeader() {
    return new Heading(file, dialect, null, Collections.max(rowsByWidth.keySet()));
  }

  /** The header is the first row that holds every name and is as wide as most rows. */
  public Heading withHeader(List<Column> columns) {
    for (int index = 0; index < rows.size(); index++) {
      HeadRow row = rows.get(index);
      if (holdsAll(row, columns) && hasUsualWidth(index) && !isPaddedTitle(index, columns)) {
        boolean looksLikeData =
            !hasNames(columns)
                && row.fields().stream().allMatch(field -> FormatMask.isTyped(formatsOf(field)));
        if (looksLikeData && index == 1 && rows.get(0).fields().size() == 1) {
          throw mayBeOneColumn();
        }
        return headingOf(row);
      } else if (!row.couldBeTitle()) {
        throw whyNotHeader(index, columns);
      }
    }
    throw whyNotHeader(0, columns);
  }

  private Heading headingOf(HeadRow header) {
    return new Heading(file, dialect, header, withoutHeader().widest());
  }

  private static boolean holdsAll(HeadRow row, List<Column> columns) {
    return columns.stream().noneMatch(column -> column.candidates(row.fields()).isEmpty());
  }

  /** No other width is commoner from here on, and a line of one field is not above wider ones. */
  private boolean hasUsualWidth(int index) {
    Map<Integer, Integer> below = new HashMap<>();
    rows.listIterator(index)
        .forEachRemaining(row -> below.merge(row.fields().size(), 1, Integer::sum));
    int width = rows.get(index).fields().size();
    return below.getOrDefault(width, 0).equals(Collections.max(below.values()))
        && (width > 1 || dialect.delimiter().equals(Dialect.NONE) || below.size() == 1);
  }

  /**
   * A spreadsheet pads a title to the table's width. With no name to look for, it is told from a
   * header only if it has several empty fields after its text, and a row of nothing but text
   * follows, above numbers or times.
   */
  private boolean isPaddedTitle(int index, List<Column> columns) {
    List<String> fields = rows.get(index).fields();
    if (hasNames(columns) || fields.size() < 3 || fields.get(0).isBlank()) {
      return false;
    }
    int next = index;
    while (next < rows.size() && rows.get(next).couldBeTitle()) {
      next++;
    }
    return next > index
        && next < rows.size()
        && rows.get(next).fields().stream().allMatch(field -> formatsOf(field) == FormatMask.NONE)
        && !typedColumns(rows.subList(next + 1, rows.size())).isEmpty();
  }

  private static boolean hasNames(List<Column> columns) {
    return columns.stream().anyMatch(Column.Name.class::isInstance);
  }

  /** As when a header of one name stands above values like {@code 9,5} or {@code Mar 5, 2024}. */
  private SortException mayBeOneColumn() {
    return new SortException(
        place(rows.get(0))
            + "this line has one field, but "
            + Messages.quote(dialect.delimiter())
            + " splits the rows below it; if they are one column, state --delimiter tab");
  }

  private SortException whyNotHeader(int index, List<Column> columns) {
    HeadRow row = rows.get(index);
    if (index == 1
        && hasNames(columns)
        && rows.get(0).fields().size() == 1
        && holdsAll(rows.get(0), columns)) {
      return mayBeOneColumn();
    }
    for (Column column : columns) {
      if (column.candidates(row.fields()).isEmpty()) {
        HeadRow later =
            rows.stream().filter(each -> holdsAll(each, columns)).findFirst().orElse(null);
        if (later == null || hasUsualWidth(index)) {
          return headingOf(row).unknown(column);
        }
        return new SortException(
            place(row)
                + "this line stands above the header (line "
                + later.line()
                + ") but is no title, since it has several filled fields; remove it");
      }
    }
    return new SortException(
        place(row)
            + "this line is neither a title nor the header: it has "
            + Messages.count(row.fields().size(), "field")
            + ", and most rows have "
            + Collections.max(rowsByWidth.entrySet(), Map.Entry.comparingByValue()).getKey());
  }

  private String place(HeadRow row) {
    return file + ":" + row.line() + ": ";
  }

  /**
   * For a user who said nothing of a header: refuses a first line that may be one.
   *
   * @return the columns of numbers or times, for {@link #requireData}
   */
  public List<Integer> requireNoHeader() {
    List<Integer> typed = typedColumns(rows.subList(1, rows.size()));
    requireData(file, rows.get(0), typed);
    boolean tellsItself =
        rows.get(0).fields().stream().anyMatch(field -> FormatMask.isTyped(formatsOf(field)));
    boolean usuallyHasHeader = dialect.delimiter().equals(",") || dialect.delimiter().equals(";");
    if (usuallyHasHeader && typed.isEmpty() && !tellsItself) {
      throw new SortException(
          place(rows.get(0)) + "no column of numbers or times tells what this line is; " + REMEDY);
    }
    return typed;
  }

  /** Refuses a file's first row if it has text in one of these columns. */
  public void requireData(String itsFile, HeadRow first, List<Integer> typedColumns) {
    int column = textAbove(typedColumns, first);
    if (column >= 0) {
      throw new SortException(
          itsFile
              + ":"
              + first.line()
              + ": this line has "
              + Messages.quote(first.fields().get(column))
              + " above a column of numbers or times; "
              + REMEDY);
    }
  }

  /** Finds a later file's header, given its rows up to the first that is that or no title. */
  public static HeadRow requireSame(
      Heading heading, HeadRow header, String file, List<HeadRow> rows) {
    HeadRow last = rows.get(rows.size() - 1);
    if (!last.fields().equals(header.fields())) {
      HeadRow shown = last.couldBeTitle() ? rows.get(0) : last;
      throw new SortException(
          file
              + ":"
              + shown.line()
              + ": the header has "
              + Heading.names(shown.fields())
              + ", but that of "
              + heading.file()
              + " has "
              + Heading.names(header.fields()));
    }
    return last;
  }

  /** Whether a later file has been read far enough for {@link #requireSame}. */
  public static boolean reachesHeader(List<HeadRow> rows, HeadRow header) {
    if (rows.isEmpty()) {
      return false;
    }
    HeadRow last = rows.get(rows.size() - 1);
    return last.fields().equals(header.fields())
        || !last.couldBeTitle()
        || rows.size() > SAMPLE_ROWS;
  }

  /** The columns in which over three quarters of the values are numbers or times. */
  private List<Integer> typedColumns(List<HeadRow> data) {
    ValueSurvey survey = new ValueSurvey(spellings);
    List<Integer> typed = new ArrayList<>();
    for (int column = 0; column < Collections.max(rowsByWidth.keySet()); column++) {
      int balance = 0;
      for (HeadRow row : data) {
        int mask =
            column < row.fields().size()
                ? formatsOf(survey, row.fields().get(column))
                : FormatMask.NULL;
        balance += FormatMask.isTyped(mask) ? 1 : mask == FormatMask.NONE ? -3 : 0;
      }
      if (balance > 0) {
        typed.add(column);
      }
    }
    return typed;
  }

  /** The first of these columns in which the row has text, or -1. */
  private int textAbove(List<Integer> columns, HeadRow row) {
    ValueSurvey survey = new ValueSurvey(spellings);
    for (int column : columns) {
      if (column < row.fields().size()
          && formatsOf(survey, row.fields().get(column)) == FormatMask.NONE) {
        return column;
      }
    }
    return -1;
  }

  private int formatsOf(String value) {
    return formatsOf(new ValueSurvey(spellings), value);
  }

  private static int formatsOf(ValueSurvey survey, String value) {
    ByteSink bytes = ByteSink.of(value.getBytes(UTF_8));
    return survey.formatsOf(bytes.bytes(), 0, bytes.size());
  }
}
