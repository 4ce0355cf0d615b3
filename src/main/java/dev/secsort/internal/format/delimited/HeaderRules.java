package dev.secsort.internal.format.delimited;

import static java.util.stream.Collectors.joining;

import dev.secsort.error.SortException;
import dev.secsort.error.UsageException;
import dev.secsort.internal.format.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells comments, titles, the header and the rows apart. docs/input.md states the rules. */
final class HeaderRules {
  /** With no name to look for, so much of one-field lines shows that they are the table. */
  private static final int LONGEST_TITLES = 1 << 20;

  private final Preamble preamble;
  private final TextOptions options;

  HeaderRules(Preamble preamble) {
    this.preamble = preamble;
    options = preamble.options();
  }

  /** The table starts at the first line that is no comment. */
  FileTop withoutHeader() {
    Line body = preamble.firstOfBody();
    if (body == null) {
      return FileTop.withoutTable(preamble);
    }
    Dialect dialect = DelimiterChoice.choose(body.start(), preamble.dialects());
    FileTop top = FileTop.read(preamble, dialect, body.start(), false);
    if (body.start().dataStart() == preamble.start().dataStart() && !preamble.mayBeComment(body)) {
      return top;
    } else if (isHeaderOfNoRows(body, top)) {
      return FileTop.withoutTable(preamble);
    }
    Line first = preamble.firstAfterComments(top.dialect(), top.shape());
    return first == null
        ? FileTop.withoutTable(preamble)
        : FileTop.read(preamble, top.dialect(), first.start(), false);
  }

  /** As the {@code #CHROM} line of a VCF with no records. */
  private boolean isHeaderOfNoRows(Line body, FileTop top) {
    return preamble.mayBeComment(body)
        && body.number() > preamble.start().firstLine()
        && top.rows().size() == 1
        && top.widest() > 1
        && !top.shape().holdsNumberOrTime(top.rows().get(0));
  }

  /** The header is the first line that holds the names. It is null if no line does. */
  @Nullable FileTop withNames(List<Column> names) {
    NameSearch.Found found = NameSearch.find(preamble, names);
    if (found == null) {
      return null;
    }
    Line line = found.line();
    boolean rowsMayBeWider = options.job().rowNames() || options.job().ragged();
    Dialect dialect =
        DelimiterChoice.choose(
            rowsMayBeWider && found.isOneField() ? line.next() : line.start(), found.dialects());
    FileTop top = FileTop.read(preamble, dialect, line.start(), true);
    String cause = whyInDoubt(top, true);
    if (cause != null) {
      HeadRow header = Objects.requireNonNull(top.header());
      throw new UsageException(
          top.table().name()
              + ":"
              + cause
              + ". Line "
              + header.line()
              + " is the first that holds "
              + names.stream().distinct().map(Column::toString).collect(joining(", "))
              + "; "
              + skipAdvice(header));
    }
    return top;
  }

  /** The first line as wide as most, to show what could have been named. */
  FileTop withLikelyHeader() {
    FileTop rows = withoutHeader();
    RowShape shape = rows.shape();
    Line line =
        rows.isBlank()
            ? null
            : preamble.find(
                preamble.start(),
                each ->
                    !each.isBlank()
                        && !preamble.readsAsComment(each)
                        && looksWhole(each.cut(rows.dialect()), shape, rows));
    return FileTop.read(preamble, rows.dialect(), line == null ? rows.table() : line.start(), true);
  }

  private static boolean looksWhole(HeadRow line, RowShape shape, FileTop rows) {
    return line.line() >= rows.rows().get(rows.rows().size() - 1).line()
        || (shape.hasWidthOf(line) && (line.filledFields() > 1 || line.width() == 1));
  }

  /** The header is the first line that is not a comment or a title. */
  FileTop withUnnamedHeader() {
    Line body = preamble.firstOfBody();
    if (body == null) {
      return FileTop.withoutTable(preamble);
    }
    Line split = firstWithSeveralValues(body, preamble.dialects());
    Dialect dialect =
        DelimiterChoice.choose((split == null ? body : split).start(), preamble.dialects());
    split =
        split == null || dialect.delimiter().equals(Dialect.NONE)
            ? null
            : firstWithSeveralValues(split, List.of(dialect));
    FileTop top = FileTop.read(preamble, dialect, (split == null ? body : split).start(), true);
    HeadRow header = top.header();
    if (header == null || top.table().dataStart() == preamble.start().dataStart()) {
      return top;
    }
    if (top.rows().isEmpty()
        && preamble.dialects().size() > 1
        && header.line() > body.number() + 1) {
      // Only the last of several lines has a delimiter, so it is a value like the others.
      Dialect oneColumn = options.dialect(Dialect.NONE, preamble.crEndsLines());
      return FileTop.read(preamble, oneColumn, body.start(), true);
    }
    Line rival = rivalAbove(top);
    if (rival != null && prefers(rival, top, header)) {
      return FileTop.read(preamble, top.dialect(), rival.start(), true);
    }
    String cause = whyInDoubt(top, false);
    if (cause != null) {
      throw new SortException(
          top.table().name()
              + ":"
              + cause
              + ". Line "
              + header.line()
              + " is the first that is no comment or title; "
              + skipAdvice(header)
              + ". If a line above it is the header, name one of its columns; if the rows are one"
              + " column, state --delimiter tab");
    }
    return top;
  }

  private @Nullable Line firstWithSeveralValues(Line from, List<Dialect> dialects) {
    long end = from.start().dataStart() + LONGEST_TITLES;
    Line found =
        preamble.find(
            from.start(),
            line ->
                line.start().dataStart() > end
                    || (!preamble.readsAsComment(line) && hasSeveralValues(line, dialects)));
    return found == null || found.start().dataStart() > end ? null : found;
  }

  private static boolean hasSeveralValues(Line line, List<Dialect> dialects) {
    String text = line.text();
    for (Dialect dialect : dialects) {
      if (dialect.splitsOnBlanks()
          || (!dialect.delimiter().isEmpty() && text.contains(dialect.delimiter()))) {
        HeadRow row = line.cut(dialect);
        // A name that holds a line break leaves its quote open.
        if (row.filledFields() > 1
            || (RowScanner.scanAlone(line.bytes(), dialect) == null
                && line.cut(dialect.withQuote(Dialect.OFF)).filledFields() > 1)) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * The first comment or title that is as wide as the rows, as {@code #id,n} and {@code ,n} are.
   */
  private @Nullable Line rivalAbove(FileTop top) {
    RowShape shape =
        new RowShape(
            Stream.concat(Stream.ofNullable(top.header()), top.rows().stream()).toList(),
            options.spellings(top.dialect()));
    List<Line> rivals = new ArrayList<>();
    top.forEachLineAbove(
        line -> {
          if (rivals.isEmpty() && !preamble.isStatedComment(line)) {
            HeadRow row = line.cut(top.dialect());
            long least = preamble.readsAsComment(line) ? 2 : 1;
            boolean lacksOneName = options.job().rowNames() && row.width() + 1 == top.widest();
            if (row.filledFields() >= least && (shape.hasWidthOf(row) || lacksOneName)) {
              rivals.add(line);
            }
          }
        });
    return rivals.isEmpty() ? null : rivals.get(0);
  }

  /**
   * The columns of numbers or times tell which of two lines is the header. Of two fields, one empty
   * one is too little to show a title: the text below it may be a bad value in the first row.
   */
  private boolean prefers(Line rival, FileTop top, HeadRow header) {
    RowShape shape = top.shape();
    HeadRow row = rival.cut(top.dialect());
    boolean isComment = preamble.mayBeComment(rival);
    boolean lacksFirstName = row.fields().get(0).isBlank();
    if (shape.textAboveTypes(header) != null) {
      if (isComment || (row.width() > 2 && !shape.holdsNumberOrTime(header))) {
        return false;
      } else if (row.width() == 2 && lacksFirstName) {
        return true;
      }
    } else if (shape.hasTypedColumns()
        || shape.holdsNumberOrTime(header)
        || (isComment ? !preamble.readsAsComment(rival) : lacksFirstName)) {
      return true;
    }
    throw rival
        .start()
        .faultAt(
            rival.number(),
            "either this line or line "
                + header.line()
                + " may be the header; name one of its columns, or state --skip "
                + (header.line() - 1)
                + " for the later one");
  }

  /** A line's number and what makes it a row, if taking this header would lose one. */
  private @Nullable String whyInDoubt(FileTop top, boolean isNamed) {
    HeadRow header = top.header();
    if (header == null || top.table().dataStart() == preamble.start().dataStart()) {
      return null;
    }
    RowShape shape =
        top.rows().isEmpty()
            ? new RowShape(List.of(header), options.spellings(top.dialect()))
            : top.shape();
    List<String> causes = new ArrayList<>();
    long[] titles = {0};
    top.forEachLineAbove(
        line -> {
          if (causes.isEmpty() && !preamble.mayBeComment(line)) {
            HeadRow row = line.cut(top.dialect());
            titles[0] += row.filledFields() > 0 ? 1 : 0;
            if (isLikeRows(row, top, shape)) {
              causes.add(
                  line.number() + ": this line is above the header, but is shaped like the rows");
            }
          }
        });
    boolean readsAsData = (titles[0] > 0 || !isNamed) && shape.readsAsData(header);
    if (causes.isEmpty() && readsAsData) {
      causes.add(header.line() + ": this line would be the header, but reads as data");
    }
    boolean mayBeOneColumn =
        !isNamed
            && preamble.dialects().size() > 1
            && titles[0] > top.rows().size()
            && !shape.hasTypedColumns();
    if (causes.isEmpty() && mayBeOneColumn) {
      causes.add(header.line() + ": more lines are above this one than below it");
    }
    return causes.isEmpty() ? null : causes.get(0);
  }

  /**
   * A spreadsheet pads titles and labels to the table's width, so they are told by their values.
   */
  private static boolean isLikeRows(HeadRow line, FileTop top, RowShape shape) {
    if (!shape.fits(line)) {
      return false;
    }
    return shape.readsAsData(line)
        || (line.filledFields() >= Math.min(2, top.widest())
            && Stream.concat(Stream.ofNullable(top.header()), top.rows().stream())
                .anyMatch(row -> row.filledWidth() <= line.filledWidth()));
  }

  private static String skipAdvice(HeadRow header) {
    return "if it is the header, state --skip " + (header.line() - 1);
  }
}
