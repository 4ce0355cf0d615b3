package dev.secsort.cli;

import dev.secsort.error.UsageException;
import java.io.File;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** The commands and their help. Built in code, since reading annotations would slow every start. */
final class Commands {
  static final String SORT = "sort";
  static final String JOIN = "join";
  static final String CHECK = "check";
  static final String RUN = "run";
  static final String COMPLETION = "completion";
  static final String JOB_FILE = "--file";
  static final String JOB_INPUT = "--input";
  static final String JOB_VARIABLE = "--set";

  private static final String KEY_HELP =
      """

      KEY is COLUMN[:TYPE][:desc][:nulls-first|:nulls-last]. COLUMN is a position from 1
      or a header name. TYPE is text, number, time, size, natural, nocase or collate=LOCALE;
      with none, it is chosen from the values. Separate several keys with commas.
      """;

  private static final String FUNCTION_HELP =
      """

      FUNCTION, for --add: row_number() rank() dense_rank() lag(c[,n]) lead(c[,n]) fill(c)
        diff(c) running_sum(c) running_min(c) running_max(c) moving_mean(c,n) session(gap)
        streak(c). For both: count([c]) sum(c) mean(c) min(c) max(c) first(c) last(c)
        median(c) percentile(c,p) count_distinct(c). For --summarize: list(c).
      """;

  private static final String JOIN_EXAMPLES =
      """

      Examples:
        secsort join trades.csv quotes.csv --group-by symbol --order-by time --within 5s
        secsort join readings.csv stations.csv --group-by station --right-group-by id
      """;

  private static final String SORT_EXAMPLES =
      """

      Examples:
        secsort sort months.tsv --group-by year --order-by month --collect month
        secsort sort 'logs/*.csv.gz' --group-by user --order-by time --tail 1 -o latest.csv
        secsort sort clicks.csv --group-by user --order-by time --add 'visit=session(30m)'
        secsort sort scores.csv --order-by score:number:desc --head 10
        secsort sort hdfs://nn/events/ -o hdfs://nn/sorted/ --runner spark
      """;

  private static final String EXIT_HELP =
      """

      Exit status: 0 done; 1 bad data, a failed run or disorder; 2 a wrong command line
      or job file, a missing file or an unknown column.""";

  private Commands() {}

  static CommandLine build() {
    CommandSpec top = command("Groups rows by a key and orders each group, in bounded memory.");
    top.name("secsort");
    String version = Commands.class.getPackage().getImplementationVersion();
    top.version("secsort " + Objects.requireNonNullElse(version, "(not packaged)"));
    top.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Show the version.")
            .build());
    top.usageMessage().footer(SORT_EXAMPLES + "  secsort sort --help\n" + EXIT_HELP);
    top.addSubcommand(SORT, sort());
    top.addSubcommand(JOIN, join());
    top.addSubcommand(CHECK, check());
    top.addSubcommand(RUN, run());
    CommandSpec completion = command("Prints the completion script for bash and zsh.");
    completion.usageMessage().footer("\nExample:\n  source <(secsort completion)");
    top.addSubcommand(COMPLETION, completion);
    return new CommandLine(top).setExpandAtFiles(false).setUsageHelpWidth(92);
  }

  private static CommandSpec sort() {
    CommandSpec sort = command("Sorts files, globs, folders or standard input.");
    addArguments(
        sort,
        "INPUT",
        "Default: standard input (-).",
        option -> option.section != Option.Section.JOIN);
    sort.usageMessage()
        .customSynopsis("secsort sort [INPUT...] [options] [-- BEAM_OPTION...]")
        .footer(KEY_HELP + FUNCTION_HELP + SORT_EXAMPLES + EXIT_HELP);
    return sort;
  }

  private static CommandSpec join() {
    CommandSpec join =
        command(
            "Sorts LEFT, and follows each row with its match in RIGHT: the last row of its group at or before it or, with no --order-by, the only one.");
    addArguments(
        join,
        "LEFT RIGHT",
        "Each a file, a glob in quotes or a folder.",
        option -> option != Option.JOIN);
    join.usageMessage()
        .customSynopsis(
            "secsort join LEFT RIGHT --group-by KEY [--order-by KEY] [options] [-- BEAM_OPTION...]")
        .footer(KEY_HELP + FUNCTION_HELP + JOIN_EXAMPLES + EXIT_HELP);
    return join;
  }

  private static CommandSpec check() {
    CommandSpec check = command("Names the first row that is out of order, if any is.");
    addArguments(check, "INPUT", "Default: standard input (-).", Option::appliesToCheck);
    String example = "\nExample:\n  secsort check sorted.csv --group-by user --order-by time\n";
    check
        .usageMessage()
        .customSynopsis("secsort check [INPUT...] [options]")
        .footer(KEY_HELP + example + EXIT_HELP);
    return check;
  }

  private static CommandSpec run() {
    CommandSpec run = command("Runs named jobs from a job file. Options here override the file's.");
    run.addOption(
        OptionSpec.builder(JOB_FILE)
            .type(File.class)
            .paramLabel("FILE")
            .description("The job file. Default: pipelines.yaml.")
            .build());
    run.addOption(
        OptionSpec.builder(JOB_INPUT)
            .type(File[].class)
            .paramLabel("PATH")
            .description("Replaces the job's input.")
            .build());
    run.addOption(
        OptionSpec.builder(JOB_VARIABLE)
            .type(String[].class)
            .paramLabel("NAME=VALUE")
            .description("Fills in $${NAME} in the job file's paths.")
            .build());
    addArguments(run, "JOB", "With none, the jobs are listed.", option -> true);
    run.usageMessage()
        .customSynopsis("secsort run [JOB...] [--file FILE] [options] [-- BEAM_OPTION...]")
        .footer(
            "\nExamples:\n  secsort run months\n  secsort run months -o years.tsv\n" + EXIT_HELP);
    return run;
  }

  private static CommandSpec command(String description) {
    CommandSpec command = CommandSpec.create();
    command.usageMessage().description(description).sortOptions(false).longOptionsMaxWidth(26);
    command.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
    return command;
  }

  private static void addArguments(
      CommandSpec command, String label, String help, Predicate<Option> wanted) {
    command.addPositional(
        PositionalParamSpec.builder()
            .type(File[].class)
            .arity("0..*")
            .paramLabel(label)
            .description(help)
            .build());
    for (Option option : Option.values()) {
      if (wanted.test(option)) {
        command.addOption(specOf(option));
      }
    }
  }

  private static OptionSpec specOf(Option option) {
    OptionSpec.Builder spec =
        option == Option.OUTPUT
            ? OptionSpec.builder("-o", option.flag())
            : OptionSpec.builder(option.flag());
    // File makes the shell complete paths; values are read as they were typed.
    switch (option.value.kind()) {
      case FLAG -> spec.type(boolean.class).arity("0");
      case TEXT -> spec.type(String.class).paramLabel(option.value.label());
      case PATH -> spec.type(File.class).paramLabel(option.value.label());
      case LIST -> spec.type(String[].class).paramLabel(option.value.label());
    }
    if (option == Option.RUNNER) {
      spec.completionCandidates(Arrays.stream(Runner.values()).map(Runner::toString).toList());
    }
    return spec.description(option.help).build();
  }

  /** What a subcommand was given. */
  static Settings settingsOf(ParseResult parsed, List<String> beamArguments) {
    Map<Option, List<String>> values = new EnumMap<>(Option.class);
    for (Option option : Option.values()) {
      if (parsed.hasMatchedOption(option.flag())) {
        values.put(
            option,
            option.value.kind() == Value.Kind.FLAG ? List.of() : textsOf(parsed, option.flag()));
      }
    }
    String command = parsed.commandSpec().name();
    List<String> inputs = command.equals(RUN) ? textsOf(parsed, JOB_INPUT) : argumentsOf(parsed);
    if (command.equals(JOIN)) {
      if (inputs.size() != 2) {
        throw new UsageException(
            "join takes two inputs, LEFT and RIGHT, not "
                + inputs.size()
                + "; put a glob in quotes");
      }
      values.put(Option.JOIN, inputs.subList(1, 2));
      inputs = inputs.subList(0, 1);
    }
    return new Settings(inputs, values, beamArguments);
  }

  /** An option's values, as they were typed. */
  static List<String> textsOf(ParseResult parsed, String flag) {
    return parsed.hasMatchedOption(flag)
        ? parsed.matchedOption(flag).originalStringValues()
        : List.of();
  }

  /** What is no option: inputs, or the names of jobs. */
  static List<String> argumentsOf(ParseResult parsed) {
    return parsed.commandSpec().positionalParameters().stream()
        .flatMap(spec -> spec.originalStringValues().stream())
        .toList();
  }
}
