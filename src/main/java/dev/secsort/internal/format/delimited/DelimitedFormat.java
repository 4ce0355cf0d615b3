package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.Column;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.InputFormat;
import dev.secsort.internal.format.Parallel;
import dev.secsort.internal.format.Table;
import dev.secsort.job.JobListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Settles the dialect, the header and the columns of delimited or fixed-width files.
 *
 * @param threads how many files to look at at once
 */
public record DelimitedFormat(TextOptions options, int threads) implements InputFormat {
  @Override
  public Table survey(
      List<InputFile> files, List<Column> columns, boolean expectsHeader, JobListener listener) {
    FileSurvey survey =
        new FileSurvey(options, columns, expectsHeader && options.fields().isEmpty(), listener);
    List<FileSurvey.Result> found = new ArrayList<>();
    FileTop model = null;
    while (found.size() < files.size() && (model == null || model.isBlank())) {
      InputFile file = files.get(found.size());
      model = survey.topOf(file);
      found.add(survey.resultOf(file, model));
    }
    if (model == null || model.isBlank()) {
      return blankTable(found, model);
    }
    survey.checkFirst(model);
    FileTop first = model;
    FileSurvey.Result firstResult = found.get(found.size() - 1);
    found.addAll(
        Parallel.map(
            files.subList(found.size(), files.size()),
            threads,
            file -> survey.later(file, first, firstResult.layout())));
    Heading heading = headingOf(first, firstResult.layout(), found);
    return new DelimitedTable(
        found.stream().map(FileSurvey.Result::data).toList(),
        layoutsOf(found, heading.text() == null ? List.of() : heading.names()),
        heading,
        options.spellings(first.dialect()),
        isPlainlyOneColumn(first),
        new ConcurrentHashMap<>());
  }

  private Table blankTable(List<FileSurvey.Result> found, @Nullable FileTop top) {
    Dialect dialect =
        outputDialect(top == null ? options.dialect(Dialect.NONE, false) : top.dialect());
    Heading heading =
        new Heading(
            options, "", dialect, fixedNames(), null, options.fields().size(), keptOf(found, top));
    return new DelimitedTable(
        found.stream().map(FileSurvey.Result::data).toList(),
        layoutsOf(found, List.of()),
        heading,
        options.spellings(dialect),
        true,
        new ConcurrentHashMap<>());
  }

  private List<String> fixedNames() {
    return options.fields().stream().map(FixedField::name).toList();
  }

  private Dialect outputDialect(Dialect input) {
    String delimiter = options.outputDelimiter();
    return delimiter == null ? input : new Dialect(delimiter, Dialect.usuallyQuotes(delimiter));
  }

  private Heading headingOf(FileTop first, FileLayout layout, List<FileSurvey.Result> found) {
    Dialect dialect = outputDialect(first.dialect());
    KeptLines kept = keptOf(found, first);
    String file = first.table().name();
    HeadRow header = first.header();
    if (header == null) {
      int widest = options.fields().isEmpty() ? first.widest() : options.fields().size();
      return new Heading(options, file, dialect, fixedNames(), null, widest, kept);
    }
    HeaderText text = textOf(layout);
    for (FileSurvey.Result later : found) {
      if (later.layout().header() != null && !later.layout().names().equals(layout.names())) {
        text = unite(text, file, later);
      }
    }
    if (options.outputDelimiter() != null) {
      text = HeaderText.of(text.values(), dialect);
    }
    List<String> names = text.names();
    return new Heading(
        options,
        file + ":" + header.line(),
        dialect,
        names,
        text,
        Math.max(names.size(), first.widest()),
        kept);
  }

  private static HeaderText textOf(FileLayout layout) {
    return HeaderText.of(
        Objects.requireNonNull(layout.header()), layout.dialect(), layout.lacksFirstName());
  }

  /** Adds a later file's columns to the header, if {@code --union} allows them to differ. */
  private HeaderText unite(HeaderText text, String firstFile, FileSurvey.Result later) {
    FileLayout layout = later.layout();
    List<String> names = text.names();
    List<Integer> more = layout.columnsNotIn(names);
    if (!options.job().union()
        && (!more.isEmpty() || HeadRow.filledWidth(layout.names()) < HeadRow.filledWidth(names))) {
      boolean sharesAny = more.size() < HeadRow.filledWidth(layout.names());
      throw later
          .data()
          .faultAt(
              later.headerLine(),
              "the header has "
                  + Heading.list(layout.names())
                  + ", but that of "
                  + firstFile
                  + " has "
                  + Heading.list(names)
                  + (sharesAny ? "; --union allows columns that only some files have" : ""));
    } else if (more.size() == HeadRow.filledWidth(layout.names())) {
      throw later
          .data()
          .faultAt(
              later.headerLine(),
              "the header has "
                  + Heading.list(layout.names())
                  + ", and so no column in common with "
                  + firstFile
                  + "; each file needs a header, and the same delimiter");
    }
    HeaderText united = text;
    HeaderText own = textOf(layout);
    for (int column : more) {
      united = united.plus(own, column, layout.dialect());
    }
    return united;
  }

  private static Map<String, FileLayout> layoutsOf(
      List<FileSurvey.Result> found, List<String> names) {
    IdentityHashMap<FileLayout, FileLayout> matched = new IdentityHashMap<>();
    Map<String, FileLayout> byPath = new HashMap<>();
    for (FileSurvey.Result each : found) {
      byPath.put(
          each.data().path(),
          matched.computeIfAbsent(
              each.layout(), own -> own.header() == null ? own : own.under(names)));
    }
    return byPath;
  }

  private KeptLines keptOf(List<FileSurvey.Result> found, @Nullable FileTop first) {
    for (FileSurvey.Result each : found) {
      if (each.ifReplaced() != null) {
        return each.ifReplaced();
      }
    }
    String delimiter = options.outputDelimiter();
    boolean isSameFormat =
        first != null && (delimiter == null || delimiter.equals(first.dialect().delimiter()));
    return first != null && isSameFormat ? KeptLines.commentsOf(first) : KeptLines.NONE;
  }

  /** Lines with spaces may be columns, so those are not guessed. */
  private boolean isPlainlyOneColumn(FileTop top) {
    if (!options.fields().isEmpty()) {
      return options.fields().size() == 1;
    } else if (top.header() != null
        && top.widest() == 1
        && top.header().fields().get(0).matches("[^\\s,;|:]+")) {
      return true;
    }
    List<HeadRow> rows =
        Stream.concat(Stream.ofNullable(top.header()), top.rows().stream()).toList();
    return top.dialect().delimiter().equals(Dialect.NONE)
        && rows.stream().filter(row -> row.fields().get(0).strip().contains(" ")).count() * 2
            <= rows.size();
  }
}
