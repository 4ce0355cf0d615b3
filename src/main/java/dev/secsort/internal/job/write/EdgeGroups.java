package dev.secsort.internal.job.write;

import dev.secsort.internal.job.finish.PieceWriter;

import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.scratch.SpillFile;
import dev.secsort.internal.sort.Limit;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.sort.SpillSpace;
import dev.secsort.internal.storage.SectionLog;
import dev.secsort.internal.storage.SectionWriter;
import dev.secsort.internal.storage.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Applies a limit to the groups that partitions left open, now that all their candidates meet. */
final class EdgeGroups implements AutoCloseable {
  private final Plan plan;
  private final Workspace workspace;
  private final SpillSpace space;
  private final GroupLimit limit;
  private final List<Piece> pieces = new ArrayList<>();
  private PieceWriter joint;

  EdgeGroups(
      Plan plan, Limit limit, Workspace workspace, Supplier<SpillFile> spills, RowCount dropped) {
    this.plan = plan;
    this.workspace = workspace;
    space = new SpillSpace(spills);
    joint = newJoint();
    this.limit = new GroupLimit(limit, space, dropped, () -> joint);
  }

  /** The partitions' pieces, with pieces for the groups between them. */
  List<Piece> settle(List<PartitionResult> partitions) {
    for (PartitionResult partition : partitions) {
      SectionLog.replay(partition.firstCandidates(), limit);
      if (partition.piece() != null) {
        finishJoint();
        pieces.add(partition.piece());
      }
      SectionLog.replay(partition.lastCandidates(), limit);
    }
    finishJoint();
    return pieces;
  }

  private void finishJoint() {
    limit.endGroup(joint);
    joint.finish().ifPresent(pieces::add);
    joint = newJoint();
  }

  private PieceWriter newJoint() {
    return new PieceWriter(new SectionWriter(workspace.newPath("piece")), plan.input().schema());
  }

  @Override
  public void close() {
    try (space) {
      joint.close();
    }
  }
}
