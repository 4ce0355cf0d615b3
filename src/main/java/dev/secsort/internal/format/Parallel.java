package dev.secsort.internal.format;

import dev.secsort.error.SortException;
import dev.secsort.internal.storage.Storage;
import dev.secsort.job.JobOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Spreads the planner's many small reads, which wait mostly on a disk or a network. */
public final class Parallel {
  private static final int REMOTE_THREADS = 32;

  private Parallel() {}

  /** How many threads to read a job's input with. Remote requests are slow, but many can wait. */
  public static int threadsFor(JobOptions job) {
    return job.allInputs().stream().allMatch(Storage::isLocal)
        ? Runtime.getRuntime().availableProcessors()
        : REMOTE_THREADS;
  }

  /** The results in order. Of several failures, the earliest item's is thrown. */
  public static <T, R> List<R> map(List<T> items, int threads, Function<T, R> work) {
    if (items.size() == 1 || threads == 1) {
      return items.stream().map(work).toList();
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<Future<R>> pending =
          items.stream().map(item -> pool.submit(() -> work.apply(item))).toList();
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
}
