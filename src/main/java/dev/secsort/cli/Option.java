package dev.secsort.cli;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The options of a job. This one table serves the command line, its help, and job files. */
enum Option {
  GROUP_BY(Section.KEYS, Kind.LIST, "KEY", "The primary key. Default: column 1."),
  ORDER_BY(
      Section.KEYS,
      Kind.LIST,
      "KEY",
      "The order inside a group. Default: column 2, when --group-by is not given either."),
  TIME_FORMAT(Section.KEYS, Kind.TEXT, "PATTERN", "A java.time pattern, such as d/M/yyyy or MMM."),
  DECIMAL_MARK(Section.KEYS, Kind.TEXT, "CHAR", "A point or a comma, where values leave it open."),

  HEADER(Section.INPUT, Kind.FLAG, "", "Each file has a header. Naming a column implies this."),
  NO_HEADER(Section.INPUT, Kind.FLAG, "", "Line 1 is data."),
  DELIMITER(Section.INPUT, Kind.TEXT, "CHAR", "Also tab or whitespace. Default: detected."),
  QUOTES(
      Section.INPUT, Kind.FLAG, "", "RFC 4180 quoting. Default, except for tabs and whitespace."),
  NO_QUOTES(Section.INPUT, Kind.FLAG, "", "Quotes are ordinary text."),
  ENCODING(Section.INPUT, Kind.TEXT, "NAME", "Default: UTF-8, or what a byte order mark says."),
  REJECTS(Section.INPUT, Kind.PATH, "FILE", "Send bad rows to this CSV file, and go on."),

  COLLECT(
      Section.OUTPUT,
      Kind.TEXT,
      "WHAT",
      "One line a group: its key, then this column or template of every row."),
  SEPARATOR(Section.OUTPUT, Kind.TEXT, "TEXT", "Joins collected items. Default: a comma."),
  COLUMNS(Section.OUTPUT, Kind.LIST, "LIST", "Only these columns."),
  TEMPLATE(Section.OUTPUT, Kind.TEXT, "TEXT", "Each row as TEXT, with {COLUMN} filled in."),
  DISTINCT(Section.OUTPUT, Kind.FLAG, "", "Drop exact repeats."),
  HEAD(Section.OUTPUT, Kind.TEXT, "N", "Only the first N rows of each group."),
  TAIL(Section.OUTPUT, Kind.TEXT, "N", "Only the last N rows of each group."),
  OUTPUT(
      Section.OUTPUT,
      Kind.PATH,
      "PATH",
      "A file (.gz, .bz2 and .zst compress), or FOLDER/ for parts. Default: standard output."),
  OVERWRITE(Section.OUTPUT, Kind.FLAG, "", "Replace an earlier result in the output folder."),

  MEMORY(Section.RUNNING, Kind.TEXT, "SIZE", "Sort memory of a process. Default: 512m."),
  TEMP_DIR(Section.RUNNING, Kind.PATH, "DIR", "Scratch space. Default: TMPDIR."),
  RUNNER(Section.RUNNING, Kind.TEXT, "NAME", "direct (default), spark or dataflow."),
  STATS(Section.RUNNING, Kind.PATH, "FILE", "Write the counts of the run as JSON."),
  QUIET(Section.RUNNING, Kind.FLAG, "", "Print errors only.");

  enum Section {
    KEYS,
    INPUT,
    OUTPUT,
    RUNNING
  }

  enum Kind {
    FLAG,
    TEXT,
    /** In a job file, relative to that file. */
    PATH,
    /** May be repeated. */
    LIST
  }

  final Section section;
  final Kind kind;
  final String label;
  final String help;

  Option(Section section, Kind kind, String label, String help) {
    this.section = section;
    this.kind = kind;
    this.label = label;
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

  boolean appliesToCheck() {
    return section == Section.KEYS || section == Section.INPUT || this == QUIET;
  }
}
