package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.Column;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.InputFormat;
import dev.secsort.internal.format.Parallel;
import dev.secsort.internal.format.Table;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.order.Spellings;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Settles the delimiter and the header of delimited files. What is null was not stated.
 *
 * @param threads how many files to look at at once
 */
public record DelimitedFormat(JobOptions options, @Nullable String delimiter, int threads)
    implements InputFormat {
  @Override
  public Table survey(
      List<InputFile> files, List<Column> columns, boolean expectsHeader, JobListener listener) {
    for (int first = 0; first < files.size(); first++) {
      InputFile file = files.get(first);
      Dialect dialect = Dialect.of(delimiterOf(file), options.quotes());
      List<HeadRow> top = topOf(file, dialect, HeaderRules::isSample);
      if (options.quotes() == null && !dialect.quotes() && HeaderRules.quotesNames(top, columns)) {
        listener.note(file.name() + ": the header's names are in quotes, so --quotes is assumed");
        dialect = new Dialect(dialect.delimiter(), true);
        top = topOf(file, dialect, HeaderRules::isSample);
      }
      if (!top.isEmpty()) {
        HeaderRules rules = new HeaderRules(file.name(), dialect, top, spellings(dialect));
        Heading heading = expectsHeader ? rules.withHeader(columns) : rules.withoutHeader();
        if (!expectsHeader) {
          requireAlike(files.subList(first + 1, files.size()), rules, dialect);
        }
        return new DelimitedTable(
            belowHeaders(files, heading, listener),
            heading,
            spellings(dialect),
            isPlainlyOneColumn(dialect, top));
      }
    }
    Dialect dialect =
        Dialect.of(files.isEmpty() ? Dialect.NONE : delimiterOf(files.get(0)), options.quotes());
    return new DelimitedTable(files, new Heading("", dialect, null, 0), spellings(dialect), true);
  }

  private Spellings spellings(Dialect dialect) {
    return Spellings.of(options, dialect.delimiter().equals(";"));
  }

  private String delimiterOf(InputFile file) {
    if (delimiter != null) {
      return delimiter;
    }
    try {
      return DelimiterChoice.choose(
          file.name(), file.source()::open, file.dataStart(), options.quotes());
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  private static List<HeadRow> topOf(InputFile file, Dialect dialect, HeadRow.Until until) {
    return file.read(content -> HeadRow.read(content, file.dataStart(), dialect, until));
  }

  private List<InputFile> belowHeaders(
      List<InputFile> files, Heading heading, JobListener listener) {
    HeadRow header = heading.header();
    return header == null
        ? files
        : Parallel.map(files, threads, file -> belowHeader(file, heading, header, listener));
  }

  private static InputFile belowHeader(
      InputFile file, Heading heading, HeadRow header, JobListener listener) {
    List<HeadRow> top =
        topOf(file, heading.dialect(), (rows, bytes) -> HeaderRules.reachesHeader(rows, header));
    if (top.isEmpty()) {
      return file;
    }
    HeadRow own = HeaderRules.requireSame(heading, header, file.name(), top);
    if (top.size() > 1) {
      String title = Messages.count(top.size() - 1, "title line");
      listener.note(file.name() + ": skipped " + title + " above the header on line " + own.line());
    }
    return file.startingAt(own.nextOffset(), own.nextLine());
  }

  /**
   * With no header to compare, a later file's first row must show that it is like the first file.
   */
  private void requireAlike(List<InputFile> later, HeaderRules rules, Dialect dialect) {
    List<Integer> typedColumns = options.header() == null ? rules.requireNoHeader() : List.of();
    Parallel.map(
        later,
        threads,
        file -> {
          for (HeadRow row : topOf(file, dialect, (rows, bytes) -> !rows.isEmpty())) {
            String own =
                row.fields().size() == 1 && !dialect.delimiter().equals(Dialect.NONE)
                    ? delimiterOf(file)
                    : Dialect.NONE;
            if (!own.equals(Dialect.NONE) && !own.equals(dialect.delimiter())) {
              throw file.faultAt(
                  row.line(),
                  "this file is split by "
                      + Messages.quote(own)
                      + ", but the first one by "
                      + Messages.quote(dialect.delimiter()));
            }
            rules.requireData(file.name(), row, typedColumns);
          }
          return file;
        });
  }

  /** Lines with spaces may be columns, so those are not guessed. */
  private static boolean isPlainlyOneColumn(Dialect dialect, List<HeadRow> top) {
    return dialect.delimiter().equals(Dialect.NONE)
        && top.stream().filter(row -> row.fields().get(0).strip().contains(" ")).count() * 2
            <= top.size();
  }
}
