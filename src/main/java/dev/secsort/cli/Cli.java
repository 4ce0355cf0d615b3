package dev.secsort.cli;

import dev.secsort.error.SortException;
import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import java.io.File;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;

/** Turns a command line into jobs, and what becomes of them into messages and an exit status. */
final class Cli {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int WRONG_USAGE = 2;

  private final PrintStream out;
  private final PrintStream err;

  /** {@code out} takes help and listings. Sorted rows go to the process's standard output. */
  Cli(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  int execute(String... arguments) {
    try {
      return dispatch(arguments);
    } catch (CommandLine.ParameterException e) {
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      Console.say(err, e.getMessage() + "; see " + command + " --help");
      return WRONG_USAGE;
    } catch (SortException e) {
      return fail(
          e, String.valueOf(e.getMessage()), e instanceof UsageException ? WRONG_USAGE : FAILED);
    } catch (RuntimeException | Error e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      String firstLine = cause.toString().lines().findFirst().orElse("");
      String advice =
          cause instanceof UnsatisfiedLinkError
              ? Jobs.TEMP_FOLDER_ADVICE
              : "SECSORT_DEBUG=1 shows more";
      return fail(e, "the run failed: " + firstLine + " (" + advice + ")", FAILED);
    }
  }

  private int fail(Throwable failure, String message, int status) {
    if (Main.isStopping()) {
      return status;
    }
    Console.say(err, message);
    if (Main.isDebugging()) {
      failure.printStackTrace(err);
    }
    return status;
  }

  private int dispatch(String[] arguments) {
    List<String> all = Arrays.asList(arguments);
    int ownEnd = all.contains("--") ? all.indexOf("--") : all.size();
    List<String> beamArguments = all.subList(Math.min(ownEnd + 1, all.size()), all.size());
    CommandLine commands = Commands.build();
    ParseResult top = commands.parseArgs(Arrays.copyOf(arguments, ownEnd));
    ParseResult parsed = top.hasSubcommand() ? top.subcommand() : top;
    if (top.isUsageHelpRequested() || parsed.isUsageHelpRequested()) {
      parsed.commandSpec().commandLine().usage(out);
    } else if (top.isVersionHelpRequested()) {
      commands.printVersionHelp(out);
    } else if (!top.hasSubcommand()) {
      commands.usage(err);
      return WRONG_USAGE;
    } else if (parsed.commandSpec().name().equals(Commands.COMPLETION)) {
      out.print(AutoComplete.bash("secsort", commands));
    } else {
      return runJobs(parsed, Commands.settingsOf(parsed, beamArguments), arguments);
    }
    return DONE;
  }

  private int runJobs(ParseResult parsed, Settings given, String[] arguments) {
    String command = parsed.commandSpec().name();
    JobText jobFile =
        command.equals(Commands.RUN)
            ? JobText.read(
                parsed.matchedOptionValue(Commands.JOB_FILE, new File("pipelines.yaml")).toPath())
            : null;
    List<Settings> jobs = jobFile == null ? List.of(given) : namedJobs(parsed, jobFile, given);
    jobs.forEach(job -> job.paths().forEach(Descriptors::requireGiven));
    if (jobs.stream().anyMatch(Relaunch::isNeeded)) {
      return Relaunch.run(arguments, jobs, jobFile);
    }
    for (Settings job : jobs) {
      job.allInputs().forEach(Descriptors::requireGivenWithin);
      if (command.equals(Commands.CHECK)) {
        Check.run(job, err);
      } else {
        Jobs.sort(job, err);
      }
    }
    return DONE;
  }

  /** Lists the file's jobs if none is named. */
  private List<Settings> namedJobs(ParseResult parsed, JobText jobFile, Settings given) {
    Path file = jobFile.file();
    Map<String, Settings> jobs = JobFile.read(file, jobFile.bytes());
    List<String> names = Commands.argumentsOf(parsed);
    JobPaths paths = JobPaths.of(file, Commands.textsOf(parsed, Commands.JOB_VARIABLE));
    if (names.isEmpty()) {
      jobs.keySet().forEach(name -> out.println(Messages.escape(name)));
    } else if (names.size() > 1) {
      for (Option option : List.of(Option.OUTPUT, Option.REJECTS, Option.STATS)) {
        if (given.has(option) && !"-".equals(given.text(option))) {
          throw new UsageException(
              option.flag() + " takes one job, or each would replace the last");
        }
      }
    }
    return names.stream()
        .map(
            name -> {
              Settings job = jobs.get(name);
              if (job == null) {
                String known = String.join(", ", jobs.keySet());
                throw new UsageException(
                    file + " has no job " + Messages.quote(name) + "; it has " + known);
              }
              return job.overriddenBy(given, paths::resolve);
            })
        .toList();
  }
}
