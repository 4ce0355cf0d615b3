package dev.secsort.cli;

import dev.secsort.internal.message.Messages;
import dev.secsort.job.JobListener;
import dev.secsort.job.SortSummary;
import java.io.PrintStream;
import java.util.Locale;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** What one job says on standard error: notes, a progress bar on a terminal, and a summary. */
final class Console implements JobListener, AutoCloseable {
  private static final int BAR_STEPS = 100;
  private static final int BAR_WIDTH = 78;
  private static final int BAR_MILLIS = 200;

  private final PrintStream err;
  private final boolean quiet;
  private final boolean writesToStream;
  private boolean wantsBar;
  private @Nullable ProgressBar bar;
  private double done;

  /** If the result goes to standard output, the bar must be gone before that starts. */
  Console(PrintStream err, boolean quiet, boolean writesToStream) {
    this.err = err;
    this.quiet = quiet;
    this.writesToStream = writesToStream;
    // Java cannot tell whether standard error is a terminal, so the launcher says.
    wantsBar = !quiet && Boolean.getBoolean("secsort.terminal");
  }

  /** Prints one line, with no control character left in it. */
  static void say(PrintStream err, String message) {
    err.println("secsort: " + Messages.escape(message));
  }

  @Override
  public void note(String message) {
    if (!quiet) {
      say(err, message);
    }
  }

  @Override
  public synchronized void advance(Phase phase, double share) {
    if (phase == Phase.WRITING && writesToStream) {
      close();
    }
    if (!wantsBar) {
      return;
    }
    if (bar == null) {
      bar =
          new ProgressBarBuilder()
              .setTaskName("secsort")
              .setInitialMax(BAR_STEPS)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(BAR_MILLIS)
              .setConsumer(new ConsoleProgressBarConsumer(err, BAR_WIDTH))
              .clearDisplayOnFinish()
              .build();
    }
    done += share * (phase == Phase.WRITING ? 0.1 : 0.45);
    bar.setExtraMessage(phase.name().toLowerCase(Locale.ROOT));
    bar.stepTo(Math.min(BAR_STEPS, Math.round(done * BAR_STEPS)));
  }

  void summarize(SortSummary summary, double seconds) {
    close();
    StringBuilder line = new StringBuilder("read " + Messages.count(summary.rowsRead(), "row"));
    line.append(", wrote ").append(Messages.number(summary.rowsWritten()));
    line.append(" in ").append(Messages.count(summary.groups(), "group"));
    if (summary.rowsDropped() > 0) {
      line.append(", dropped ").append(Messages.number(summary.rowsDropped()));
    }
    if (summary.rowsRejected() > 0) {
      line.append(", rejected ").append(Messages.number(summary.rowsRejected()));
    }
    if (summary.rightRows() + summary.rowsUnmatched() > 0) {
      line.append("; ")
          .append(Messages.number(summary.rowsUnmatched()))
          .append(" had no match among ");
      line.append(Messages.count(summary.rightRows(), "right row"));
    }
    note(line + " (" + Math.round(seconds * 10) / 10.0 + " s)");
  }

  @Override
  public synchronized void close() {
    wantsBar = false;
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
