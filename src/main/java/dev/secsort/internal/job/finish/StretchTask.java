package dev.secsort.internal.job.finish;

import dev.secsort.internal.group.Surroundings;
import dev.secsort.internal.group.WholeGroupOperator;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.storage.SectionWriter;
import dev.secsort.internal.storage.Workspace;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One operator's work on one stretch of a cut group, now that the other stretches are known. */
public record StretchTask(Segment.Waiting segment, Surroundings surroundings)
    implements Serializable {
  /** Gives a task for each of the segments that wait. */
  public static List<StretchTask> scan(Plan plan, List<Segment> segments, Workspace workspace) {
    Map<Integer, List<Segment.Waiting>> byGroup = new TreeMap<>();
    for (Segment segment :
        segments.stream().sorted(Comparator.comparingInt(Segment::place)).toList()) {
      if (segment instanceof Segment.Waiting waiting) {
        byGroup.computeIfAbsent(waiting.group(), unused -> new ArrayList<>()).add(waiting);
      }
    }
    List<StretchTask> tasks = new ArrayList<>();
    for (List<Segment.Waiting> group : byGroup.values()) {
      List<Surroundings> surroundings =
          Surroundings.scan(
              plan.operators().operatorOfRound(group.get(0).operator()),
              group.stream().map(Segment.Waiting::stored).toList(),
              workspace);
      for (int i = 0; i < group.size(); i++) {
        tasks.add(new StretchTask(group.get(i), surroundings.get(i)));
      }
    }
    return tasks;
  }

  public Segment run(Plan plan, Workspace workspace) {
    try (SectionWriter text = new SectionWriter(workspace.newPath("piece"));
        SegmentWriter writer = new SegmentWriter(plan, workspace, text, segment.place())) {
      writer.bench().accounts().add(segment.accounts());
      RecordSink next = writer.openStretch(segment.group(), segment.operator() + 1);
      if (segment.stored().rows() > 0) {
        WholeGroupOperator.Pass pass =
            plan.operators().operatorOfRound(segment.operator()).newPass(next, writer.bench());
        pass.apply(surroundings.open());
        pass.flush();
      }
      return writer.finish();
    }
  }
}
