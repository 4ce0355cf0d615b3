package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.Column;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.storage.Storage;
import dev.secsort.internal.storage.Target;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks at the top of each file of one table, and reports what it passes over. */
final class FileSurvey {
  /**
   * What is kept of a file's top.
   *
   * @param data the file from its first row on
   * @param ifReplaced what was above its header, if the output takes its place
   */
  record Result(
      InputFile data, FileLayout layout, long headerLine, @Nullable KeptLines ifReplaced) {}

  private final TextOptions options;
  private final JobOptions job;
  private final List<Column> columns;
  private final List<Column> names;
  private final boolean expectsHeader;
  private final JobListener listener;

  /** The first file's rows, if a later file's first line must be shown to be like them. */
  private @Nullable List<HeadRow> modelRows;

  FileSurvey(
      TextOptions options, List<Column> columns, boolean expectsHeader, JobListener listener) {
    this.options = options;
    job = options.job();
    this.columns = columns;
    names = columns.stream().filter(Column.Name.class::isInstance).toList();
    this.expectsHeader = expectsHeader;
    this.listener = listener;
  }

  /** For a file that has yet to give the table its dialect. */
  FileTop topOf(InputFile file) {
    return topOf(Preamble.of(file, options, null));
  }

  private FileTop topOf(Preamble preamble) {
    HeaderRules rules = new HeaderRules(preamble);
    if (!expectsHeader) {
      return rules.withoutHeader();
    }
    FileTop top = names.isEmpty() ? null : rules.withNames(names);
    if (top == null) {
      top = names.isEmpty() || job.union() ? rules.withUnnamedHeader() : rules.withLikelyHeader();
    }
    HeadRow header = top.header();
    boolean holdsNames =
        header != null
            && (job.union()
                || names.stream().noneMatch(name -> name.candidates(header.fields()).isEmpty()));
    if (header != null && holdsNames && !job.ragged() && !job.rowNames()) {
      Doubts.requireNamesForAll(top, header);
    }
    return top;
  }

  /** For the first file that holds anything, from which the others take their dialect. */
  void checkFirst(FileTop top) {
    String file = top.table().name();
    if (options.quotes() == null
        && top.dialect().quotes()
        && !Dialect.usuallyQuotes(top.dialect().delimiter())) {
      listener.note(
          file + ": its fields are found only if quotes are honoured, so --quotes is assumed");
    }
    if (!options.fields().isEmpty()) {
      return;
    } else if (options.delimiter() == null && job.groupBy().isEmpty() && job.orderBy().isEmpty()) {
      Doubts.requireNoDoubleColons(top);
    }
    HeadRow header = top.header();
    if (header != null) {
      for (Column column : columns) {
        int named =
            column instanceof Column.Position ? header.fields().indexOf(column.toString()) : -1;
        if (named >= 0
            && column instanceof Column.Position position
            && position.number() <= header.width()
            && named + 1 != position.number()) {
          listener.note(
              file
                  + ": column "
                  + column
                  + " is taken by position. "
                  + Heading.digitsAdvice(column));
        }
      }
    } else if (job.header() == null) {
      modelRows = top.rows().subList(1, top.rows().size());
      Doubts.requireNoHeader(
          top, new RowShape(modelRows, options.spellings(top.dialect())), columns);
    }
  }

  /** Several threads may call this at once. */
  Result later(InputFile file, FileTop first, FileLayout firstLayout) {
    Preamble preamble = Preamble.of(file, options, first.dialect());
    FileTop top = quickTop(preamble, first);
    if (top == null) {
      top = topOf(preamble);
    }
    if (top.header() == null && !top.isBlank()) {
      Doubts.requireSameDelimiter(top);
      if (modelRows != null) {
        Doubts.requireData(
            top.rows().get(0), new RowShape(modelRows, options.spellings(top.dialect())));
      }
    }
    Result own = resultOf(file, top);
    boolean isAlike =
        top.dialect().equals(first.dialect())
            && Arrays.equals(own.layout.header(), firstLayout.header());
    return isAlike ? new Result(own.data, firstLayout, own.headerLine, own.ifReplaced) : own;
  }

  /** Of thousands of parts, most start as the first does, and one row shows it. */
  private @Nullable FileTop quickTop(Preamble preamble, FileTop first) {
    Line line = preamble.find(preamble.start(), any -> true);
    HeadRow header = first.header();
    if (line == null || job.rowNames()) {
      return null;
    }
    boolean startsTable =
        header == null
            ? !line.isBlank() && !preamble.mayBeComment(line)
            : Arrays.equals(line.bytes(), header.raw());
    Dialect dialect = preamble.dialects().get(0);
    HeadRow row = startsTable ? HeadRow.first(line.start(), dialect.withoutComments()) : null;
    if (row == null) {
      return null;
    }
    return new FileTop(
        preamble,
        dialect,
        line.start(),
        header == null ? null : row,
        header == null ? List.of(row) : List.of());
  }

  Result resultOf(InputFile file, FileTop top) {
    boolean isReplaced = isReplaced(file);
    report(top, isReplaced);
    HeadRow header = top.header();
    return new Result(
        file.startingAt(top.data().dataStart(), top.data().firstLine()),
        layoutOf(top),
        header == null ? 0 : header.line(),
        isReplaced ? KeptLines.allOf(file, top) : null);
  }

  private FileLayout layoutOf(FileTop top) {
    HeadRow header = top.header();
    int rowWidth = RowShape.commonest(top.rows(), HeadRow::width);
    if (header == null) {
      return new FileLayout(top.dialect(), null, false, List.of(), rowWidth, List.of());
    }
    boolean lacksFirstName = job.rowNames() && rowWidth > header.width();
    List<String> own = new ArrayList<>(header.fields());
    if (lacksFirstName) {
      own.add(0, "");
    }
    return new FileLayout(
        top.dialect(), header.raw(), lacksFirstName, own, HeadRow.filledWidth(own), List.of());
  }

  private boolean isReplaced(InputFile file) {
    String output = job.output();
    return !output.equals(Storage.STANDARD_STREAM)
        && !file.path().equals(Storage.STANDARD_STREAM)
        && new Target(output, Storage.absolute(output), false).replaces(file.path());
  }

  private void report(FileTop top, boolean isReplaced) {
    int[] commentsAndTitles = new int[2];
    top.forEachLineAbove(line -> commentsAndTitles[top.preamble().mayBeComment(line) ? 0 : 1]++);
    String file = top.table().name();
    HeadRow header = top.header();
    if (commentsAndTitles[0] > 0) {
      listener.note(
          file + ": " + Messages.count(commentsAndTitles[0], "comment line") + " at the top");
    }
    if (commentsAndTitles[1] > 0 && header != null) {
      String titles = Messages.count(commentsAndTitles[1], "title line");
      listener.note(
          file
              + (isReplaced ? ": kept " : ": skipped ")
              + titles
              + " above the header on line "
              + header.line());
    }
  }
}
