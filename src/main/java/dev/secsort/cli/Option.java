package dev.secsort.cli;

import static dev.secsort.cli.Value.count;
import static dev.secsort.cli.Value.forCommand;
import static dev.secsort.cli.Value.list;
import static dev.secsort.cli.Value.path;
import static dev.secsort.cli.Value.size;
import static dev.secsort.cli.Value.text;

import dev.secsort.job.JobOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The options of a job. Each is declared here once, for the command line, its help and job files,
 * with what it sets in {@link JobOptions}.
 */
enum Option {
  GROUP_BY(
      Section.KEYS,
      list("KEY", JobOptions.Builder::groupBy),
      "The primary key. Default: column 1."),
  ORDER_BY(
      Section.KEYS,
      list("KEY", JobOptions.Builder::orderBy),
      "The order inside a group. Default: column 2, when --group-by is not given either."),
  TIME_FORMAT(
      Section.KEYS,
      list("[COLUMN=]PATTERN", JobOptions.Builder::timeFormats),
      "A java.time pattern, such as d/M/yyyy, for one column or for all."),
  NULL(
      Section.KEYS,
      list("TEXT", JobOptions.Builder::nulls),
      "One more text that stands for no value."),
  DECIMAL_MARK(
      Section.KEYS,
      text("CHAR", JobOptions.Builder::decimalMark),
      "A point or a comma, where values leave it open."),

  JOIN(
      Section.JOIN,
      path("RIGHT", JobOptions.Builder::join),
      "Join each row with its match in this input."),
  DIRECTION(
      Section.JOIN,
      text("WAY", JobOptions.Builder::direction),
      "Where a match is: backward (default), forward or nearest."),
  WITHIN(
      Section.JOIN,
      text("GAP", JobOptions.Builder::within),
      "No match further away than this, such as 5s."),
  INNER(Section.JOIN, Value.flag(job -> job.inner(true)), "Drop the rows that have no match."),
  RIGHT_GROUP_BY(
      Section.JOIN,
      list("KEY", JobOptions.Builder::rightGroupBy),
      "RIGHT's columns for --group-by, if they differ."),
  RIGHT_ORDER_BY(
      Section.JOIN,
      list("KEY", JobOptions.Builder::rightOrderBy),
      "RIGHT's column for --order-by, if it differs."),

  HEADER(
      Section.INPUT,
      Value.flag(job -> job.header(true)),
      "Each file has a header. Naming a column implies this."),
  NO_HEADER(Section.INPUT, Value.flag(job -> job.header(false)), "Line 1 is data."),
  DELIMITER(
      Section.INPUT,
      text("CHAR", JobOptions.Builder::delimiter),
      "Also several, \\x01, tab or whitespace. Default: detected."),
  FIELDS(
      Section.INPUT,
      list("NAME=N-M", JobOptions.Builder::fields),
      "Cut fixed-width lines into columns."),
  SKIP(Section.INPUT, count(JobOptions.Builder::skip), "Skip each file's first N lines."),
  COMMENT(
      Section.INPUT,
      text("PREFIX", JobOptions.Builder::comment),
      "Lines that start so are comments."),
  UNION(
      Section.INPUT,
      Value.flag(job -> job.union(true)),
      "Allow columns that only some files have."),
  RAGGED(Section.INPUT, Value.flag(job -> job.ragged(true)), "Allow rows wider than the header."),
  ROW_NAMES(
      Section.INPUT,
      Value.flag(job -> job.rowNames(true)),
      "The header has no name for column 1, as R writes."),
  QUOTE(
      Section.INPUT,
      text("CHAR", JobOptions.Builder::quote),
      "The quote character. Default: a double quote."),
  ESCAPE(
      Section.INPUT,
      text("CHAR", JobOptions.Builder::escape),
      "Makes a quote or a delimiter after it ordinary text."),
  OUTPUT_DELIMITER(
      Section.OUTPUT,
      text("CHAR", JobOptions.Builder::outputDelimiter),
      "Write this between fields, and quote afresh."),
  QUOTES(
      Section.INPUT,
      Value.flag(job -> job.quotes(true)),
      "RFC 4180 quoting. Default, except for tabs and whitespace."),
  NO_QUOTES(Section.INPUT, Value.flag(job -> job.quotes(false)), "Quotes are ordinary text."),
  ENCODING(
      Section.INPUT,
      text("NAME", JobOptions.Builder::encoding),
      "Default: UTF-8, or what a byte order mark says."),
  REJECTS(
      Section.INPUT,
      path("FILE", JobOptions.Builder::rejects),
      "Send bad rows to this CSV file, and go on."),

  ADD(
      Section.OUTPUT,
      list(Value.CALL, JobOptions.Builder::add),
      "Append a column computed over the group."),
  SUMMARIZE(
      Section.OUTPUT,
      list(Value.CALL, JobOptions.Builder::summarize),
      "One row a group: its key, then a column for each of these."),
  COLLECT(
      Section.OUTPUT,
      text("WHAT", JobOptions.Builder::collect),
      "One line a group: its key, then this column or template of every row."),
  SEPARATOR(
      Section.OUTPUT,
      text("TEXT", JobOptions.Builder::separator),
      "Joins collected items. Default: a comma."),
  COLUMNS(Section.OUTPUT, list("LIST", JobOptions.Builder::columns), "Only these columns."),
  TEMPLATE(
      Section.OUTPUT,
      text("TEXT", JobOptions.Builder::template),
      "Each row as TEXT, with {COLUMN} filled in."),
  DISTINCT(Section.OUTPUT, Value.flag(job -> job.distinct(true)), "Drop exact repeats."),
  HEAD(Section.OUTPUT, count(JobOptions.Builder::head), "Only the first N rows of each group."),
  TAIL(Section.OUTPUT, count(JobOptions.Builder::tail), "Only the last N rows of each group."),
  TIES(
      Section.OUTPUT,
      Value.flag(job -> job.ties(true)),
      "With --head or --tail, also the rows that tie with the last one kept."),
  OUTPUT(
      Section.OUTPUT,
      path("PATH", JobOptions.Builder::output),
      "A file (.gz, .bz2, .zst and .xz compress), or FOLDER/ for parts. Default: standard output."),
  OVERWRITE(
      Section.OUTPUT,
      Value.flag(job -> job.overwrite(true)),
      "Replace an earlier result in the output folder."),

  MEMORY(
      Section.RUNNING,
      size(JobOptions.Builder::memory),
      "Sort memory of a process. Default: 512m."),
  TEMP_DIR(
      Section.RUNNING, path("DIR", JobOptions.Builder::tempDir), "Scratch space. Default: TMPDIR."),
  RUNNER(
      Section.RUNNING, forCommand(Value.Kind.TEXT, "NAME"), "direct (default), spark or dataflow."),
  STATS(
      Section.RUNNING, forCommand(Value.Kind.PATH, "FILE"), "Write the counts of the run as JSON."),
  QUIET(Section.RUNNING, forCommand(Value.Kind.FLAG, ""), "Print errors only.");

  enum Section {
    KEYS,
    JOIN,
    INPUT,
    OUTPUT,
    RUNNING
  }

  final Section section;

  @SuppressWarnings("ImmutableEnumChecker") // Its setter holds no state.
  final Value value;

  final String help;

  Option(Section section, Value value, String help) {
    this.section = section;
    this.value = value;
    this.help = help;
  }

  /** Its name in a job file. */
  String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Its name on the command line. */
  String flag() {
    return "--" + key();
  }

  static Optional<Option> withKey(String key) {
    return Arrays.stream(values()).filter(option -> option.key().equals(key)).findFirst();
  }

  /** The flag that says the opposite, if there is one. */
  Optional<Option> opposite() {
    return withKey(key().startsWith("no-") ? key().substring(3) : "no-" + key());
  }

  boolean appliesToCheck() {
    return section == Section.KEYS
        || section == Section.INPUT
        || List.of(DISTINCT, HEAD, TAIL, TIES, TEMP_DIR, QUIET).contains(this);
  }
}
