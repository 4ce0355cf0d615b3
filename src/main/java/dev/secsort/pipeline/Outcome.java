package dev.secsort.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.error.SortException;
import dev.secsort.job.SortSummary;
import dev.secsort.storage.StagedFile;
import dev.secsort.storage.Storage;
import dev.secsort.storage.Target;
import dev.secsort.storage.Workspace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended, for its driver. A Beam pipeline has no way to hand back a value, and Dataflow
 * hands back no exception, so on a cluster both go through small files in the workspace.
 */
final class Outcome {
  private static final String SUMMARY_FILE = "summary";
  private static final String FAILURE_FILE = "failure";
  private static final int SUMMARY_FIELDS = 7;

  private final Workspace workspace;
  private final boolean shared;
  private final AtomicReference<@Nullable RuntimeException> firstFailure = new AtomicReference<>();
  private volatile @Nullable SortSummary summary;

  Outcome(Workspace workspace) {
    this.workspace = workspace;
    shared = workspace.scratch() == null;
  }

  void succeed(SortSummary done) {
    summary = done;
    if (shared) {
      ByteBuffer bytes = ByteBuffer.allocate(SUMMARY_FIELDS * Long.BYTES);
      bytes.putLong(done.rowsRead()).putLong(done.rowsWritten()).putLong(done.rowsRejected());
      bytes.putLong(done.rowsDropped()).putLong(done.groups()).putLong(done.largestGroup());
      write(SUMMARY_FILE, bytes.putLong(done.bytesSpilled()).array());
    }
  }

  Optional<SortSummary> summary() {
    if (!shared) {
      return Optional.ofNullable(summary);
    }
    return read(SUMMARY_FILE)
        .map(ByteBuffer::wrap)
        .map(
            in ->
                new SortSummary(
                    in.getLong(),
                    in.getLong(),
                    in.getLong(),
                    in.getLong(),
                    in.getLong(),
                    in.getLong(),
                    in.getLong()));
  }

  /**
   * Notes a step's failure, and returns what the step should throw. In one process that is the
   * first failure, since later ones only follow from it.
   */
  RuntimeException fail(RuntimeException failure) {
    if (!shared) {
      RuntimeException earlier = firstFailure.compareAndExchange(null, failure);
      return earlier == null ? failure : earlier;
    }
    try {
      if (failure instanceof SortException) {
        write(FAILURE_FILE, String.valueOf(failure.getMessage()).getBytes(UTF_8));
      }
    } catch (SortException unrecorded) {
      failure.addSuppressed(unrecorded);
    }
    return failure;
  }

  Optional<RuntimeException> failure() {
    return shared
        ? read(FAILURE_FILE).map(text -> new SortException(new String(text, UTF_8)))
        : Optional.ofNullable(firstFailure.get());
  }

  private void write(String name, byte[] bytes) {
    String temporary = workspace.newPath(name);
    Serial.writeFile(temporary, bytes);
    String path = workspace.folder() + name;
    new StagedFile(temporary, new Target(path, path, false)).publish();
  }

  private Optional<byte[]> read(String name) {
    String path = workspace.folder() + name;
    try {
      return Storage.exists(path) ? Optional.of(Serial.readFile(path)) : Optional.empty();
    } catch (IOException e) {
      throw SortException.cannot("read " + path, e);
    }
  }
}
