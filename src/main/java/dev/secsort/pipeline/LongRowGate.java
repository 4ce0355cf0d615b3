package dev.secsort.pipeline;

import dev.secsort.job.Placement;
import dev.secsort.plan.Plan;
import java.util.concurrent.Semaphore;

/**
 * Lets one task at a time work on rows that are too long for its share of the memory. Such a row is
 * held many times over, as text, key and record, so that all threads together would pass the bound.
 */
final class LongRowGate {
  /** How many copies of a row a task may come to hold. */
  private static final int COPIES = 16;

  /** Reads and pages are up to this long whatever the rows are. */
  private static final long LEAST_LONG = 1 << 20;

  private final long longest;
  private final Semaphore turn = new Semaphore(1);

  /** An engine may leave a task half done and never close it, so only DirectRunner's tasks wait. */
  LongRowGate(Plan plan) {
    longest =
        plan.placement() == Placement.DIRECT
            ? Math.max(LEAST_LONG, plan.layout().taskBytes() / COPIES)
            : Long.MAX_VALUE;
  }

  Pass newPass() {
    return new Pass();
  }

  /** One task's turn, from its first long row until it is closed. */
  final class Pass implements AutoCloseable {
    private boolean isHeld;

    /** Waits for the turn, if a buffer of this many bytes needs it. */
    void admit(int bytes) {
      if (bytes > longest && !isHeld) {
        turn.acquireUninterruptibly();
        isHeld = true;
      }
    }

    boolean isHeld() {
      return isHeld;
    }

    @Override
    public void close() {
      if (isHeld) {
        isHeld = false;
        turn.release();
      }
    }
  }
}
