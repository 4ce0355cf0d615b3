package dev.secsort.internal.job.write;

import dev.secsort.error.SortException;
import dev.secsort.internal.job.read.Ledger;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.storage.StagedFile;
import dev.secsort.internal.storage.Target;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.JobListener;
import dev.secsort.job.SortSummary;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The end of a job: assembles the checked output, and publishes it. */
public record Commit(
    Destination destination, Workspace workspace, Assembly assembly, JobListener listener) {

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
    return assembly.finish(
        part, parts, share -> listener.advance(JobListener.Phase.WRITING, share / parts));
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
