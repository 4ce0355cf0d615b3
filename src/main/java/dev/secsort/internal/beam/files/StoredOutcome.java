package dev.secsort.internal.beam.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.error.SortException;
import dev.secsort.internal.job.write.Commit;
import dev.secsort.internal.job.write.Destination;
import dev.secsort.internal.storage.StagedFile;
import dev.secsort.internal.storage.Storage;
import dev.secsort.internal.storage.Target;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.SortSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/** The outcome of a run on a cluster, as small files in its workspace. */
final class StoredOutcome implements Outcome {
  private static final String READY = "ready";
  private static final String PUBLISHING = "publishing";
  private static final String FAILURE = "failure";

  private final Workspace workspace;
  private final Destination destination;

  StoredOutcome(Workspace workspace, Destination destination) {
    this.workspace = workspace;
    this.destination = destination;
  }

  @Override
  public void succeed(Commit.Ready result) {
    write(READY, describe(result));
  }

  @Override
  public Optional<Commit.Ready> ready() {
    return read(READY).map(this::parse);
  }

  @Override
  public void beginPublishing(Runnable check) {
    if (read(PUBLISHING).isEmpty()) {
      check.run();
      write(PUBLISHING, "");
    }
  }

  /** Plain lines, not Java serialization, since others may be able to write to the folder. */
  private static String describe(Commit.Ready result) {
    SortSummary done = result.verified().summary();
    StagedFile rejects = result.verified().rejects();
    StringJoiner lines = new StringJoiner("\n");
    LongStream.of(
            done.rowsRead(),
            done.rowsWritten(),
            done.rowsRejected(),
            done.rowsDropped(),
            done.groups(),
            done.largestGroup(),
            done.bytesSpilled(),
            done.rightRows(),
            done.rowsUnmatched())
        .forEach(count -> lines.add(Long.toString(count)));
    if (rejects != null) {
      lines.add(Storage.nameOf(rejects.path()));
    }
    result.parts().forEach(part -> lines.add(Storage.nameOf(part.path())));
    return lines.toString();
  }

  private Commit.Ready parse(String text) {
    Iterator<String> lines = text.lines().iterator();
    LongSupplier count = () -> Long.parseLong(lines.next());
    Function<Target, StagedFile> staged =
        target -> new StagedFile(workspace.folder() + Storage.nameOf(lines.next()), target);
    SortSummary summary =
        new SortSummary(
            count.getAsLong(),
            count.getAsLong(),
            count.getAsLong(),
            count.getAsLong(),
            count.getAsLong(),
            count.getAsLong(),
            count.getAsLong(),
            count.getAsLong(),
            count.getAsLong());
    StagedFile rejects = Optional.ofNullable(destination.rejects()).map(staged).orElse(null);
    List<StagedFile> parts = new ArrayList<>();
    while (lines.hasNext()) {
      parts.add(staged.apply(destination.targetOf(parts.size())));
    }
    return new Commit.Ready(new Commit.Verified(summary, rejects), parts);
  }

  @Override
  public RuntimeException fail(RuntimeException failure) {
    try {
      // An attempt that outlives its job fails too, and must not bring the workspace back.
      if (failure instanceof SortException
          && Storage.exists(workspace.folder() + StoredRun.PLAN_FILE)) {
        write(FAILURE, String.valueOf(failure.getMessage()));
      }
    } catch (SortException | IOException unrecorded) {
      failure.addSuppressed(unrecorded);
    }
    return failure;
  }

  @Override
  public Optional<RuntimeException> failure() {
    return read(FAILURE).map(SortException::new);
  }

  /** Each attempt has a file of its own, which appears whole. */
  private void write(String kind, String text) {
    String draft = workspace.newPath("draft");
    Serial.writeFile(draft, text.getBytes(UTF_8));
    String path = workspace.newPath(kind);
    new StagedFile(draft, new Target(path, path, false)).publish();
  }

  private Optional<String> read(String kind) {
    try {
      return Storage.list(workspace.folder()).stream()
          .filter(path -> Storage.nameOf(path).startsWith(kind))
          .min(Comparator.naturalOrder())
          .map(path -> new String(Serial.readFile(path), UTF_8));
    } catch (IOException e) {
      throw SortException.cannot("read " + workspace.folder(), e);
    }
  }
}
