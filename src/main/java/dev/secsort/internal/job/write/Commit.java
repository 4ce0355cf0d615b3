package dev.secsort.internal.job.write;

import dev.secsort.error.SortException;
import dev.secsort.internal.job.plan.Placement;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.job.read.Ledger;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.storage.StagedFile;
import dev.secsort.internal.storage.Storage;
import dev.secsort.internal.storage.Target;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.JobListener;
import dev.secsort.job.SortSummary;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The end of a job: assembles the checked output, and publishes it. */
public record Commit(
    Plan plan,
    Destination destination,
    Workspace workspace,
    @Nullable InPlaceOutput inPlace,
    JobListener listener) {

  /** Fits the second-level cache, between being read and being written. */
  private static final int COPY_BYTES = 256 << 10;

  /** What all readers did: their ledger, what a limit dropped early, and what they spilled. */
  public record Intake(Ledger ledger, RowCount dropped, long bytesSpilled)
      implements Serializable {}

  /** What is known once the checks have passed. */
  public record Verified(SortSummary summary, @Nullable StagedFile rejects)
      implements Serializable {}

  /** A whole result that waits to be published. */
  public record Ready(Verified verified, List<StagedFile> parts) {}

  /** The outcome of a {@link Reconciliation}. */
  public record Settlement(Verified verified, List<Part> parts) {}

  /** Writes a part under a temporary name, or straight to its stream. */
  public StagedFile assemble(Part part, int parts) {
    listener.advance(JobListener.Phase.WRITING, 0);
    if (inPlace != null) {
      return inPlace.finish(part);
    } else if (destination.isFolder()) {
      try {
        workspace.createFolder(destination.output().path());
      } catch (IOException e) {
        throw SortException.cannot("write " + destination.output().name(), e);
      }
    }
    long bytes = part.chunks().stream().mapToLong(Part.Chunk::length).sum();
    double shareOfAByte = 1 / (parts * (1.0 + bytes));
    return workspace.stage(
        destination.targetOf(part.index()), bytes, out -> copy(part, parts, shareOfAByte, out));
  }

  private void copy(Part part, int parts, double shareOfAByte, Consumer<ByteBuffer> out) {
    boolean direct = plan.placement() == Placement.DIRECT;
    // Not every engine's file system can read into a native buffer.
    ByteBuffer buffer =
        Storage.isLocal(workspace.folder())
            ? ByteBuffer.allocateDirect(COPY_BYTES)
            : ByteBuffer.allocate(COPY_BYTES);
    for (Part.Chunk chunk : part.chunks()) {
      chunk.copy(buffer, out);
      listener.advance(JobListener.Phase.WRITING, chunk.length() * shareOfAByte);
      // DirectRunner never retries, so the output can take over each piece's space.
      if (direct && parts == 1 && chunk instanceof Part.Stored stored && stored.endsFile()) {
        delete(stored.section().path());
      }
    }
  }

  private static void delete(String piece) {
    try {
      Storage.delete(List.of(piece));
    } catch (IOException e) {
      throw SortException.cannot("delete " + piece, e);
    }
  }

  /** Before publishing has begun, a staged file that has gone is lost, and not just renamed. */
  public void requireStaged(Ready ready) {
    List<List<StagedFile>> byFolder = new ArrayList<>(List.of(ready.parts()));
    Optional.ofNullable(ready.verified().rejects()).map(List::of).ifPresent(byFolder::add);
    for (List<StagedFile> files : byFolder) {
      Target target = files.get(0).target();
      try {
        if (!target.isStream() && StagedFile.stillStaged(files).size() < files.size()) {
          throw new IOException("a staged file was deleted before it could be published");
        }
      } catch (IOException e) {
        throw SortException.cannot("write " + target.name(), e);
      }
    }
  }

  /** Publishes the rejects first: the output may replace the only other copy of those rows. */
  public void publish(Ready ready) {
    Verified verified = ready.verified();
    listener.beforePublishing(verified.summary());
    try {
      workspace.withoutInterruption(
          () -> {
            if (verified.rejects() != null) {
              verified.rejects().publishIfStaged();
            }
            destination.publish(ready.parts(), workspace);
          });
    } catch (IOException e) {
      throw SortException.cannot("write " + destination.output().name(), e);
    }
  }
}
