package dev.secsort.internal.job.write;

import dev.secsort.error.SortException;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.storage.StagedFile;
import dev.secsort.internal.storage.Workspace;
import java.io.IOException;
import java.util.function.DoubleConsumer;

/** Joins the pieces after all checks have passed. It suits any output, from any worker. */
public record FinalAssembly(Plan plan, Destination destination, Workspace workspace)
    implements Assembly {
  @Override
  public StagedFile finish(Part part, int parts, DoubleConsumer progress) {
    if (destination.isFolder()) {
      try {
        workspace.createFolder(destination.output().path());
      } catch (IOException e) {
        throw SortException.cannot("write " + destination.output().name(), e);
      }
    }
    // One work file may hold the end of one part and the start of the next.
    boolean isLastUse = parts == 1 && !plan.placement().repeatsSteps();
    return workspace.stage(
        destination.targetOf(part.index()),
        part.length(),
        out -> {
          if (isLastUse) {
            part.moveTo(out, progress);
          } else {
            part.copyTo(out, progress);
          }
        });
  }
}
