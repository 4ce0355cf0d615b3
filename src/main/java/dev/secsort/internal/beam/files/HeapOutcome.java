package dev.secsort.internal.beam.files;

import dev.secsort.internal.job.write.Commit;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The outcome of a run whose steps share the driver's heap. */
final class HeapOutcome implements Outcome {
  private final AtomicReference<@Nullable RuntimeException> firstFailure = new AtomicReference<>();
  private volatile Commit.@Nullable Ready ready;

  @Override
  public void succeed(Commit.Ready result) {
    ready = result;
  }

  @Override
  public Optional<Commit.Ready> ready() {
    return Optional.ofNullable(ready);
  }

  /** A failure ends a run in this process, so there is no earlier attempt. */
  @Override
  public void beginPublishing(Runnable check) {
    check.run();
  }

  /** Gives back the first failure, since later ones only follow from it. */
  @Override
  public RuntimeException fail(RuntimeException failure) {
    RuntimeException earlier = firstFailure.compareAndExchange(null, failure);
    return earlier == null ? failure : earlier;
  }

  @Override
  public Optional<RuntimeException> failure() {
    return Optional.ofNullable(firstFailure.get());
  }
}
