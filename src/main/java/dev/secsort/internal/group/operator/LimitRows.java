package dev.secsort.internal.group.operator;

import dev.secsort.internal.group.GroupOperator;
import dev.secsort.internal.group.GroupReader;
import dev.secsort.internal.group.GroupRows;
import dev.secsort.internal.group.HeldGroups;
import dev.secsort.internal.group.Stretch;
import dev.secsort.internal.group.Summary;
import dev.secsort.internal.group.WholeGroupOperator;
import dev.secsort.internal.group.Workbench;
import dev.secsort.internal.sort.Limit;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.sort.Records;

/**
 * Keeps the first or last rows of each group.
 *
 * @param keepsTies the rows that tie with the last one kept are kept too
 */
public record LimitRows(Limit limit, boolean keepsTies) implements WholeGroupOperator {
  /**
   * Drops most of what this would, so that a long group need not be held or stored. It may, since a
   * row that is beyond the limit within any chunk is beyond it in the whole group.
   */
  public GroupOperator inChunks() {
    return (next, bench) -> HeldGroups.inChunks(newPass(next, bench), bench);
  }

  @Override
  public Summary newSummary() {
    return Summary.NONE;
  }

  @Override
  public Pass newPass(RecordSink next, Workbench bench) {
    return new Cutter(next, bench.asRead(bench.accounts().dropped()));
  }

  private final class Cutter implements Pass {
    private final RecordSink kept;
    private final RecordSink dropped;
    private final GroupReader rows = new GroupReader();
    private final GroupReader lastKept = new GroupReader();

    Cutter(RecordSink kept, RecordSink dropped) {
      this.kept = kept;
      this.dropped = dropped;
    }

    @Override
    public void apply(GroupRows group) {
      cut(group, 0, group.size());
    }

    @Override
    public void apply(Stretch stretch) {
      cut(stretch.group(), stretch.from(), stretch.to());
    }

    private void cut(GroupRows group, long from, long to) {
      long count = Math.min(limit.rows(), group.size());
      long edge = limit.fromEnd() ? group.size() - count : count;
      long cut = Math.max(from, Math.min(to, edge));
      if (keepsTies && limit.fromEnd()) {
        lastKept.moveTo(group, edge);
        while (cut > from && tiesWithLastKept(group, cut - 1)) {
          cut--;
        }
      } else if (keepsTies) {
        lastKept.moveTo(group, edge - 1);
        while (cut < to && tiesWithLastKept(group, cut)) {
          cut++;
        }
      }
      rows.replay(group, from, cut, limit.fromEnd() ? dropped : kept);
      rows.replay(group, cut, to, limit.fromEnd() ? kept : dropped);
    }

    private boolean tiesWithLastKept(GroupRows group, long rank) {
      rows.moveTo(group, rank);
      return Records.haveEqualKeys(
          rows.bytes(), rows.record(), lastKept.bytes(), lastKept.record());
    }
  }
}
