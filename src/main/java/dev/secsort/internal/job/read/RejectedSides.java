package dev.secsort.internal.job.read;

import dev.secsort.internal.job.plan.Input;
import dev.secsort.internal.storage.Section;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Finds a side whose rows were all rejected, which shows wrong options rather than bad rows. */
final class RejectedSides implements Serializable {
  private static final long serialVersionUID = 1;

  private record FirstRejects(Section section, long lineBase) implements Serializable {}

  private final Map<Integer, FirstRejects> firstRejects = new TreeMap<>();
  private final Set<Integer> withGoodRows = new HashSet<>();

  /** Takes reports in input order, each with what its lines are counted from. */
  void add(SplitReport report, long lineBase) {
    int side = report.split().side();
    if (report.encoded().rows() > 0) {
      withGoodRows.add(side);
    }
    if (!report.rejects().isEmpty()) {
      firstRejects.putIfAbsent(side, new FirstRejects(report.rejects().get(0), lineBase));
    }
  }

  void requireNone(Input input) {
    firstRejects.forEach(
        (side, rejects) -> {
          if (!withGoodRows.contains(side)) {
            SplitReport.Failure first = Rejects.firstOf(rejects.section());
            String which =
                input.sides().size() == 1
                    ? ""
                    : side == 0 ? " of the left side" : " of the right side";
            throw input
                .files()
                .get(first.file())
                .faultAt(
                    rejects.lineBase() + first.line(),
                    "every row"
                        + which
                        + " was rejected, so nothing was written; this is the first: "
                        + first.reason());
          }
        });
  }
}
