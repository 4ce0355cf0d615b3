package dev.secsort.internal.beam.files;

import dev.secsort.internal.beam.Engine;
import dev.secsort.internal.storage.Remote;
import dev.secsort.job.JobListener;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineResult.State;
import org.jspecify.annotations.Nullable;

/** A job that has been handed to a cluster. It is followed to its end, or else cancelled. */
final class ClusterJob {
  /** A passing fault can end a wait early; one that comes back this often is not passing. */
  private static final int MOST_BROKEN_WAITS = 100;

  /** Within the 30 seconds that a stopped process is usually given. */
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(20);

  private static final Duration POLL = Duration.ofMillis(500);

  private final PipelineResult result;
  private final JobListener listener;
  private final String name;
  private volatile boolean isOver;

  ClusterJob(PipelineResult result, JobListener listener) {
    this.result = result;
    this.listener = listener;
    Optional<String> id = Engine.jobIdOf(result);
    name = id.map(known -> "job " + known).orElse("the job");
    id.ifPresent(known -> listener.note("submitted as " + name));
  }

  /** Dataflow gives null after some minutes without contact, while the job runs on. */
  State await() {
    for (int brokenWaits = 0; ; ) {
      try {
        State state = result.waitUntilFinish();
        if (state != null) {
          isOver = state.isTerminal();
          return state;
        }
      } catch (RuntimeException e) {
        isOver = hasEnded();
        boolean isLostContact = !isOver && e.getCause() instanceof IOException;
        if (!isLostContact || ++brokenWaits == MOST_BROKEN_WAITS) {
          throw e;
        }
      }
      listener.note("lost contact with " + name + "; still waiting for it");
    }
  }

  /** Ends the job if it has not ended. If that fails, this gives the words for it. */
  synchronized Optional<String> stop() {
    try {
      if (!isOver) {
        listener.note("cancelling " + name); // The answer may take longer than we are given.

        awaitCancellation(result.cancel());
      }
    } catch (IOException | RuntimeException e) {
      if (!hasEnded()) {
        return Optional.of(
            name + " could not be cancelled, and may still be running (" + Remote.reason(e) + ")");
      }
    }
    isOver = true;
    return Optional.empty();
  }

  /** Until it has stopped, its workers can add files to the workspace. */
  private void awaitCancellation(@Nullable State answer) {
    long deadline = System.nanoTime() + TIME_TO_STOP.toNanos();
    boolean hasStopped = answer != null && answer.isTerminal();
    while (!hasStopped && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(POLL.toNanos());
      hasStopped = hasEnded();
    }
    listener.note(name + (hasStopped ? " was cancelled" : " is being cancelled"));
  }

  private boolean hasEnded() {
    try {
      State state = result.getState();
      return state != null && state.isTerminal();
    } catch (RuntimeException unknown) {
      return false;
    }
  }
}
