package dev.secsort.cli;

import dev.secsort.SortFiles;
import dev.secsort.job.JobListener;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/**
 * Sorts {@code in} to {@code out}, but stands still in one phase, for a signal to find it there.
 */
public final class PausedJob {
  private PausedJob() {}

  public static void main(String[] args) {
    // Other threads fail once the signal has taken their files away.
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> System.err.println(failure));
    JobListener pause =
        new JobListener() {
          @Override
          public void note(String message) {}

          @Override
          public synchronized void advance(Phase phase, double share) {
            if (phase.name().equals(args[0]) && share > 0) {
              System.out.println("paused");
              new java.util.concurrent.Semaphore(0).acquireUninterruptibly();
            }
          }
        };
    SortFiles.from("in").withCollect("2").to("out").run(PipelineOptionsFactory.create(), pause);
  }
}
