package dev.secsort.cli;

import dev.secsort.SortFiles;
import dev.secsort.error.ClosedPipeException;
import dev.secsort.error.SortException;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.storage.Storage;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.DoubleSupplier;

/** Carries out one {@code sort}. */
final class Jobs {
  static final String TEMP_FOLDER_ADVICE =
      "Java needs a folder to unpack libraries in and run them from;"
          + " name one with SECSORT_JAVA_OPTS=-Djava.io.tmpdir=DIR";

  private Jobs() {}

  /** Returns only if the output is in place, or if it is a pipe whose reader has had enough. */
  static void sort(Settings settings, PrintStream err) {
    long start = System.nanoTime();
    DoubleSupplier seconds = () -> (System.nanoTime() - start) / 1e9;
    JobOptions job = settings.toJob();
    String statsPath = settings.text(Option.STATS);
    boolean toStream = job.output().equals(Storage.STANDARD_STREAM);
    requireJavaTempFolder();
    try (StatsFile stats = statsPath == null ? null : new StatsFile(statsPath, job);
        Console console = new Console(err, settings.has(Option.QUIET), toStream)) {
      JobListener listener = stats == null ? console : new StagingStats(console, stats, seconds);
      SortSummary summary =
          SortFiles.of(job).run(settings.runner().options(settings, job), listener);
      if (stats != null) {
        publishAfterOutput(stats, err);
      }
      console.summarize(summary, seconds.getAsDouble());
    } catch (ClosedPipeException e) {
      if (!e.name().equals(toStream ? "standard output" : job.output())) {
        throw e;
      }
    }
  }

  private record StagingStats(Console console, StatsFile stats, DoubleSupplier seconds)
      implements JobListener {
    @Override
    public void note(String message) {
      console.note(message);
    }

    @Override
    public void advance(Phase phase, double share) {
      console.advance(phase, share);
    }

    @Override
    public void beforePublishing(SortSummary summary) {
      console.close(); // The statistics may go to the terminal that shows the bar.
      stats.stage(summary, seconds.getAsDouble());
    }
  }

  /** It is too late to fail: a status other than 0 says that the earlier output is untouched. */
  private static void publishAfterOutput(StatsFile stats, PrintStream err) {
    try {
      stats.publish();
    } catch (SortException e) {
      Console.say(err, "the output is in place, but " + e.getMessage());
    }
  }

  /** Beam unpacks Snappy's library there, which would print a stack trace and a false cause. */
  private static void requireJavaTempFolder() {
    Path folder = Path.of(System.getProperty("java.io.tmpdir"));
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.delete(Files.createFile(folder.resolve("secsort-probe-" + Scratch.uniqueName())));
    } catch (IOException e) {
      throw new SortException(
          "cannot write in " + folder + ": " + Messages.reason(e) + "; " + TEMP_FOLDER_ADVICE, e);
    }
  }
}
