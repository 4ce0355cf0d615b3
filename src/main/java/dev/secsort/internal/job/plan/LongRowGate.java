package dev.secsort.internal.job.plan;

import dev.secsort.internal.storage.Content;
import java.util.concurrent.Semaphore;

/**
 * Lets one task at a time work on rows that are too long for its share of the memory. Such a row is
 * held many times over, as text, key and record, so that all threads together would pass the bound.
 */
public final class LongRowGate {
  /** How many copies of a row a task may come to hold. */
  private static final int COPIES = 16;

  /** Reads and pages are up to this long whatever the rows are. */
  private static final long LEAST_LONG = 1 << 20;

  private final long longest;
  private final Semaphore turn = new Semaphore(1);

  private LongRowGate(long longest) {
    this.longest = longest;
  }

  /** An engine may leave a task half done and never close it, so only DirectRunner's tasks wait. */
  public static LongRowGate forTasks(Plan plan) {
    return new LongRowGate(
        plan.placement() == Placement.DIRECT
            ? Math.max(LEAST_LONG, plan.layout().taskBytes() / COPIES)
            : Long.MAX_VALUE);
  }

  public Pass newPass() {
    return new Pass();
  }

  /** One task's turn, from its first long row until it is closed. */
  public final class Pass implements AutoCloseable {
    private boolean isHeld;

    /** Waits for the turn, if a buffer of this many bytes needs it. */
    public void admit(int bytes) {
      if (bytes > longest && !isHeld) {
        turn.acquireUninterruptibly();
        isHeld = true;
      }
    }

    /** A view that admits each read, since a scanner's reads grow with its row. */
    public Content watch(Content content) {
      return (offset, into, at, length) -> {
        admit(length);
        return content.read(offset, into, at, length);
      };
    }

    public boolean isHeld() {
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
