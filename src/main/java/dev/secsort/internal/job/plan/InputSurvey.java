package dev.secsort.internal.job.plan;

import dev.secsort.internal.request.TypeChoice;
import dev.secsort.internal.request.Request;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.Opener;
import dev.secsort.internal.format.Parallel;

import dev.secsort.error.SortException;
import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.format.delimited.DelimiterChoice;
import dev.secsort.internal.format.delimited.Dialect;
import dev.secsort.internal.format.delimited.HeadRow;
import dev.secsort.internal.format.delimited.HeaderRules;
import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.KeySpec;
import dev.secsort.internal.format.delimited.ListFormat;
import dev.secsort.internal.format.delimited.RowFormat;
import dev.secsort.internal.format.delimited.RowSchema;
import dev.secsort.internal.format.delimited.DelimitedTable;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.storage.InputFinder;
import dev.secsort.internal.storage.Storage;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Finds a job's files and settles their delimiter, header, columns and key types. */
public final class InputSurvey {
  /** Requests to a remote file system are slow, but many can be under way at once. */
  private static final int REMOTE_THREADS = 32;

  private final Request request;
  private final JobOptions options;
  private final JobListener listener;

  private InputSurvey(Request request, JobListener listener) {
    this.request = request;
    this.options = request.options();
    this.listener = listener;
  }

  public static Input survey(Request request, Opener opener, JobListener listener) {
    List<InputFile> files =
        Parallel.map(
            InputFinder.find(request.options().inputs()),
            threads(request),
            found -> opener.open(found, request.charset()));
    return new InputSurvey(request, listener).survey(files);
  }

  /** How many threads to read this job's input with while planning. */
  static int threads(Request request) {
    boolean local = request.options().inputs().stream().allMatch(Storage::isLocal);
    return local ? Runtime.getRuntime().availableProcessors() : REMOTE_THREADS;
  }

  private Input survey(List<InputFile> files) {
    for (int first = 0; first < files.size(); first++) {
      InputFile file = files.get(first);
      Dialect dialect = Dialect.of(delimiterOf(file), options.quotes());
      List<HeadRow> top = topOf(file, dialect, HeaderRules::isSample);
      if (options.quotes() == null
          && !dialect.quotes()
          && HeaderRules.quotesNames(top, request.mentionedColumns())) {
        listener.note(file.name() + ": the header's names are in quotes, so --quotes is assumed");
        dialect = new Dialect(dialect.delimiter(), true);
        top = topOf(file, dialect, HeaderRules::isSample);
      }
      if (!top.isEmpty()) {
        return survey(files, first, dialect, top);
      }
    }
    Dialect dialect =
        Dialect.of(files.isEmpty() ? Dialect.NONE : delimiterOf(files.get(0)), options.quotes());
    RowSchema nothing =
        new RowSchema(
            dialect, request.spellings(dialect), List.of(), 0, new RowFormat.Whole(), null, false);
    return new Input(files, nothing, new byte[0]);
  }

  private String delimiterOf(InputFile file) {
    if (request.delimiter() != null) {
      return request.delimiter();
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

  /** The file at index {@code first} is the first with any rows, and these are its top ones. */
  private Input survey(List<InputFile> found, int first, Dialect dialect, List<HeadRow> top) {
    HeaderRules rules =
        new HeaderRules(found.get(first).name(), dialect, top, request.spellings(dialect));
    DelimitedTable table =
        request.expectsHeader()
            ? rules.withHeader(request.mentionedColumns())
            : rules.withoutHeader();
    HeadRow header = table.header();
    List<InputFile> files = found;
    if (header != null) {
      files = Parallel.map(found, threads(request), file -> skipHeader(file, table, header));
    } else {
      requireAlike(found.subList(first + 1, found.size()), rules, dialect);
    }
    RowSchema schema = schemaOf(files, table, top);
    try {
      boolean writesHeader = header != null && options.template() == null;
      return new Input(
          files,
          schema,
          writesHeader ? schema.headerLine(Objects.requireNonNull(header)) : new byte[0]);
    } catch (IOException | BadRowException e) {
      throw new SortException(
          table.file() + ": the header cannot be written: " + e.getMessage(), e);
    }
  }

  private InputFile skipHeader(InputFile file, DelimitedTable table, HeadRow header) {
    List<HeadRow> top =
        topOf(file, table.dialect(), (rows, bytes) -> HeaderRules.reachesHeader(rows, header));
    if (top.isEmpty()) {
      return file;
    }
    HeadRow own = HeaderRules.requireSame(table, header, file.name(), top);
    if (top.size() > 1) {
      String title = Messages.count(top.size() - 1, "title line");
      listener.note(file.name() + ": skipped " + title + " above the header on line " + own.line());
    }
    return file.after(own);
  }

  /**
   * With no header to compare, a later file's first row must show that it is like the first file.
   */
  private void requireAlike(List<InputFile> later, HeaderRules rules, Dialect dialect) {
    List<Integer> typedColumns = options.header() == null ? rules.requireNoHeader() : List.of();
    Parallel.map(
        later,
        threads(request),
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

  private RowSchema schemaOf(List<InputFile> files, DelimitedTable table, List<HeadRow> top) {
    List<KeySpec> specs = new ArrayList<>(request.groupBy());
    specs.addAll(request.orderBy());
    int groupKeys = request.groupBy().size();
    if (request.hasDefaultKeys()) {
      groupKeys = 1;
      specs.add(KeySpec.untyped(1));
      if (!isPlainlyOneColumn(table, top)) {
        specs.add(KeySpec.untyped(2));
      }
    }
    RowFormat format = formatOf(table);
    List<KeyColumn> keys =
        new TypeChoice(request, files, table, specs, groupKeys, format).choose(listener);
    ListFormat list = null;
    if (options.collect() != null) {
      int[] groupColumns = keys.stream().limit(groupKeys).mapToInt(KeyColumn::index).toArray();
      String separator = Objects.requireNonNullElse(options.separator(), ",");
      list = new ListFormat(table.dialect(), groupColumns, separator);
    }
    Dialect dialect = table.dialect();
    return new RowSchema(
        dialect, request.spellings(dialect), keys, groupKeys, format, list, options.distinct());
  }

  /** Such a list needs no order key. Lines with spaces may be columns, so those are not guessed. */
  private static boolean isPlainlyOneColumn(DelimitedTable table, List<HeadRow> top) {
    return table.dialect().delimiter().equals(Dialect.NONE)
        && top.stream().filter(row -> row.fields().get(0).strip().contains(" ")).count() * 2
            <= top.size();
  }

  private RowFormat formatOf(DelimitedTable table) {
    if (request.template() != null) {
      return RowFormat.Fields.ofTemplate(request.template(), table);
    }
    return request.columns().isEmpty()
        ? new RowFormat.Whole()
        : RowFormat.Fields.ofColumns(request.columns(), table);
  }
}
