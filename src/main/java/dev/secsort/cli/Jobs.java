package dev.secsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.SortFiles;
import dev.secsort.error.UsageException;
import dev.secsort.internal.format.Opener;
import dev.secsort.internal.job.plan.Input;
import dev.secsort.internal.job.read.Ledger;
import dev.secsort.internal.job.read.OrderCheck;
import dev.secsort.internal.job.read.Rejects;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.request.JobBinder;
import dev.secsort.internal.request.Request;
import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.storage.Storage;
import dev.secsort.internal.storage.Target;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.FileSystems;

/** Carries out one {@code sort} or {@code check}. */
final class Jobs {

  private Jobs() {}

  static void sort(Settings settings, PrintStream err) {
    long start = System.nanoTime();
    JobOptions job = settings.toJob();
    String statsPath = settings.text(Option.STATS);
    Target stats = statsPath == null ? null : statsTarget(statsPath, job);
    boolean toStream = job.output().equals(Storage.STANDARD_STREAM);
    try (Console console = new Console(err, settings.has(Option.QUIET), toStream)) {
      SortSummary summary =
          SortFiles.of(job).run(settings.runner().options(settings, job), console);
      double seconds = (System.nanoTime() - start) / 1e9;
      if (stats != null) {
        writeStats(summary, seconds, stats, job);
      }
      console.summarize(summary, seconds);
    }
  }

  private static Target statsTarget(String path, JobOptions job) {
    Target stats = Target.of(Option.STATS.flag(), path);
    Stream<String> others =
        Stream.concat(job.inputs().stream(), Stream.of(job.output(), job.rejects()));
    if (others.anyMatch(other -> other != null && stats.replaces(Storage.absolute(other)))) {
      throw new UsageException("--stats " + path + " is also an input, the output or the rejects");
    }
    return stats;
  }

  private static void writeStats(SortSummary summary, double seconds, Target file, JobOptions job) {
    String json =
        String.format(
            Locale.ROOT,
            """
      {
        "rowsRead": %d,
        "rowsWritten": %d,
        "rowsRejected": %d,
        "rowsDropped": %d,
        "groups": %d,
        "largestGroup": %d,
        "bytesSpilled": %d,
        "seconds": %.3f
      }
      """,
            summary.rowsRead(),
            summary.rowsWritten(),
            summary.rowsRejected(),
            summary.rowsDropped(),
            summary.groups(),
            summary.largestGroup(),
            summary.bytesSpilled(),
            seconds);
    try (Workspace workspace = workspace(job)) {
      workspace.stage(file, out -> out.accept(ByteBuffer.wrap(json.getBytes(UTF_8)))).publish();
    }
  }

  static void check(Settings settings, PrintStream err) {
    JobOptions job = settings.toJob();
    Request request = Request.parse(job);
    if (settings.hasRemotePaths()) {
      FileSystems.setDefaultPipelineOptions(Runner.DIRECT.options(settings, job));
    }
    try (Console console = new Console(err, settings.has(Option.QUIET), false)) {
      Input input = JobBinder.bind(request, Opener.streaming(), console).input();
      Ledger ledger =
          job.rejects() == null
              ? OrderCheck.run(input, null)
              : checkWithRejects(input, Target.of(Option.REJECTS.flag(), job.rejects()), job);
      long rows = ledger.encoded().rows();
      String rejected =
          ledger.rowsRejected() == 0 ? "" : ", rejected " + Messages.number(ledger.rowsRejected());
      console.note(Messages.count(rows, "row") + " in order" + rejected);
    }
  }

  private static Ledger checkWithRejects(Input input, Target rejects, JobOptions job) {
    input.requireApartFrom(rejects);
    try (Workspace workspace = workspace(job)) {
      Ledger ledger = OrderCheck.run(input, new Rejects(workspace.newPath("rejects")));
      workspace.stage(rejects, out -> ledger.writeRejects(input, out)).publish();
      return ledger;
    }
  }

  private static Workspace workspace(JobOptions job) {
    return Workspace.inProcess(Scratch.create(Scratch.parent(job.tempDir())));
  }
}
