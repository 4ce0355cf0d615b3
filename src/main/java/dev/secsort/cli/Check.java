package dev.secsort.cli;

import dev.secsort.error.ClosedPipeException;
import dev.secsort.internal.format.Opener;
import dev.secsort.internal.job.plan.Input;
import dev.secsort.internal.job.read.Ledger;
import dev.secsort.internal.job.read.OutputCheck;
import dev.secsort.internal.job.read.Rejects;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.request.JobBinder;
import dev.secsort.internal.request.Request;
import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.storage.Target;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.JobOptions;
import java.io.PrintStream;
import org.apache.beam.sdk.io.FileSystems;
import org.jspecify.annotations.Nullable;

/** Carries out one {@code check}. It makes scratch space only for a pipe, or for rejects. */
final class Check implements AutoCloseable {
  private final JobOptions job;
  private @Nullable Scratch scratch;

  private Check(JobOptions job) {
    this.job = job;
  }

  static void run(Settings settings, PrintStream err) {
    JobOptions job = settings.toJob();
    Request.parse(job);
    if (settings.hasRemotePaths()) {
      FileSystems.setDefaultPipelineOptions(Runner.DIRECT.options(settings, job));
    }
    try (Console console = new Console(err, settings.has(Option.QUIET), false);
        Check check = new Check(job)) {
      Ledger ledger = check.verify(console);
      long rows = ledger.encoded().rows();
      String rejected =
          ledger.rowsRejected() == 0 ? "" : ", rejected " + Messages.number(ledger.rowsRejected());
      console.note(Messages.count(rows, "row") + " in order" + rejected);
    } catch (ClosedPipeException e) {
      // The rejects are written last, so all rows are in order.
    }
  }

  private Ledger verify(Console console) {
    // Neither option has a say in the order.
    Request request = Request.parse(job.toBuilder().distinct(false).ties(false).build());
    // A pipe is copied, since its types may be known only once all of it has been read.
    Opener opener = (pipe, charset) -> Opener.spooling(scratch()).openPipe(pipe, charset);
    Input input = JobBinder.bind(request, opener, console).input();
    OutputCheck check = new OutputCheck(input, job, console);
    if (job.rejects() == null) {
      return check.run(() -> null);
    }
    Target rejects = Target.of(Option.REJECTS.flag(), job.rejects());
    input.requireApartFrom(rejects);
    try (Workspace workspace = Workspace.inProcess(scratch())) {
      Ledger ledger = check.run(() -> new Rejects(workspace.newPath("rejects")));
      workspace.stage(rejects, out -> ledger.writeRejects(input, out)).publish();
      return ledger;
    }
  }

  private synchronized Scratch scratch() {
    if (scratch == null) {
      scratch = Scratch.create(Scratch.parent(job.tempDir()));
    }
    return scratch;
  }

  @Override
  public synchronized void close() {
    if (scratch != null) {
      scratch.close();
    }
  }
}
