package dev.secsort.cli;

import java.io.File;
import java.util.ArrayList;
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
  static final String CHECK = "check";
  static final String RUN = "run";
  static final String COMPLETION = "completion";
  static final String JOB_FILE = "--file";

  private static final String KEY_HELP =
      """

      KEY is COLUMN[:TYPE][:desc][:nulls-first|:nulls-last]. COLUMN is a position from 1
      or a header name. TYPE is text, number, time, natural or nocase; with none, it is
      chosen from the values. Separate several keys with commas.
      """;

  private static final String SORT_EXAMPLES =
      """

      Examples:
        secsort sort months.tsv --group-by year --order-by month --collect month
        secsort sort 'logs/*.csv.gz' --group-by user --order-by time --tail 1 -o latest.csv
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
    top.addSubcommand(CHECK, check());
    top.addSubcommand(RUN, run());
    CommandSpec completion = command("Prints the completion script for bash and zsh.");
    completion.usageMessage().footer("\nExample:\n  source <(secsort completion)");
    top.addSubcommand(COMPLETION, completion);
    return new CommandLine(top).setExpandAtFiles(false).setUsageHelpWidth(92);
  }

  private static CommandSpec sort() {
    CommandSpec sort = command("Sorts files, globs, folders or standard input.");
    addArguments(sort, "INPUT", "Default: standard input (-).", option -> true);
    sort.usageMessage()
        .customSynopsis("secsort sort [INPUT...] [options] [-- BEAM_OPTION...]")
        .footer(KEY_HELP + SORT_EXAMPLES + EXIT_HELP);
    return sort;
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
    switch (option.kind) {
      case FLAG -> spec.type(boolean.class).arity("0");
      case TEXT -> spec.type(String.class).paramLabel(option.label);
      case PATH -> spec.type(File.class).paramLabel(option.label);
      case LIST -> spec.type(String[].class).paramLabel(option.label);
    }
    if (option == Option.RUNNER) {
      spec.completionCandidates(Arrays.stream(Runner.values()).map(Runner::toString).toList());
    }
    return spec.description(option.help).build();
  }

  /** What a subcommand was given. For {@code run}, the "inputs" are job names. */
  static Settings settingsOf(ParseResult parsed, List<String> beamArguments) {
    Map<Option, List<String>> values = new EnumMap<>(Option.class);
    for (Option option : Option.values()) {
      if (parsed.hasMatchedOption(option.flag())) {
        List<String> given = parsed.matchedOption(option.flag()).originalStringValues();
        values.put(option, option.kind == Option.Kind.FLAG ? List.of() : given);
      }
    }
    List<String> inputs = new ArrayList<>();
    parsed
        .commandSpec()
        .positionalParameters()
        .forEach(spec -> inputs.addAll(spec.originalStringValues()));
    return new Settings(inputs, values, beamArguments);
  }
}
