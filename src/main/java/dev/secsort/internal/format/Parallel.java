package dev.secsort.internal.format;

import dev.secsort.error.SortException;
import dev.secsort.internal.storage.Content;
import dev.secsort.internal.storage.Storage;
import dev.secsort.job.JobOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;

/**
 * Spreads the planner's many small reads, which wait mostly on a disk or a network, within a job's
 * memory. Each thread has a small share of it. An item that needs more, for a long row or a large
 * compression window, waits for its turn and keeps that until it is done.
 */
public final class Parallel {
  /** A reader, its rows as Strings, and a usual compression window or a remote client's buffer. */
  private static final long BYTES_A_THREAD = 16 << 20;

  /** Only a long row makes a planner's read longer than this. */
  private static final int LONGEST_USUAL_READ = 512 << 10;

  /** The native memory that a thread has unpacked with stays with the process. */
  private static final int MOST_LOCAL_THREADS = 8;

  /** Remote requests are slow, but many can wait at once. */
  private static final int MOST_REMOTE_THREADS = 32;

  private Parallel() {}

  /** How many threads to read a job's input with. */
  public static int threadsFor(JobOptions job) {
    int useful =
        job.allInputs().stream().allMatch(Storage::isLocal)
            ? Math.min(MOST_LOCAL_THREADS, Runtime.getRuntime().availableProcessors())
            : MOST_REMOTE_THREADS;
    return (int) Math.min(useful, Math.max(2, job.memory() / BYTES_A_THREAD));
  }

  /** The results in order. Of several failures, the earliest item's is thrown. */
  public static <T, R> List<R> map(List<T> items, int threads, Function<T, R> work) {
    if (items.size() == 1 || threads == 1) {
      return items.stream().map(work).toList();
    }
    ReentrantLock turn = new ReentrantLock();
    Function<T, R> workAndEndTurn =
        item -> {
          try {
            return work.apply(item);
          } finally {
            if (turn.isHeldByCurrentThread()) {
              turn.unlock();
            }
          }
        };
    ExecutorService pool = Executors.newFixedThreadPool(threads, task -> new Worker(task, turn));
    try {
      List<Future<R>> pending =
          items.stream().map(item -> pool.submit(() -> workAndEndTurn.apply(item))).toList();
      List<R> results = new ArrayList<>();
      for (Future<R> result : pending) {
        results.add(result.get());
      }
      return results;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SortException("the run was stopped", e);
    } finally {
      pool.shutdownNow();
    }
  }

  /** Within {@link #map}, waits until this is the only item to go past its share of the memory. */
  static void takeTurn() {
    if (Thread.currentThread() instanceof Worker worker && !worker.turn.isHeldByCurrentThread()) {
      worker.turn.lock();
    }
  }

  /** A view that takes the turn for a long read, since a scanner's reads grow with its row. */
  static Content watch(Content content) {
    return new Content() {
      @Override
      public int read(long offset, byte[] into, int at, int length) throws IOException {
        if (length > LONGEST_USUAL_READ) {
          takeTurn();
        }
        return content.read(offset, into, at, length);
      }

      @Override
      public void close() throws IOException {
        content.close();
      }
    };
  }

  private static final class Worker extends Thread {
    private final ReentrantLock turn;

    Worker(Runnable task, ReentrantLock turn) {
      super(task, "secsort-planner");
      this.turn = turn;
    }
  }
}
