package dev.secsort.internal.job.write;

import dev.secsort.internal.scratch.SpillFile;
import dev.secsort.internal.sort.KeyWatch;
import dev.secsort.internal.sort.Limit;
import dev.secsort.internal.sort.RecordCursor;
import dev.secsort.internal.sort.RecordLog;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.sort.RowCount;
import java.util.function.Supplier;

/**
 * Keeps the first or last N of each group of sorted records, for any N. A group's candidates are
 * held, on disk if need be, until the group is known to have ended.
 */
public final class GroupLimit implements RecordSink {
  private final Limit limit;
  private final RowCount dropped;
  private final Supplier<RecordSink> targetOfEndedGroup;
  private final KeyWatch watch = new KeyWatch();
  private final int[] single = new int[1];

  /** The last N are always within the N before the newest ones, and the newest. */
  private RecordLog older;

  private RecordLog newest;

  /** Asks {@code targetOfEndedGroup} where a group goes whenever a later one begins. */
  public GroupLimit(
      Limit limit,
      Supplier<SpillFile> spill,
      RowCount dropped,
      Supplier<RecordSink> targetOfEndedGroup) {
    this.limit = limit;
    this.dropped = dropped;
    this.targetOfEndedGroup = targetOfEndedGroup;
    older = new RecordLog(spill);
    newest = new RecordLog(spill);
  }

  @Override
  public void accept(byte[] bytes, int record) {
    single[0] = record;
    acceptAll(bytes, single, 0, 1);
  }

  /** Of the records that one group has here, at most N at one end need holding. */
  @Override
  public void acceptAll(byte[] bytes, int[] records, int from, int to) {
    int start = from;
    while (start < to) {
      if (watch.startsGroup(bytes, records[start]) && newest.count() > 0) {
        endGroup(targetOfEndedGroup.get());
      }
      int end = watch.endOfGroup(bytes, records, start, to);
      int wanted =
          (int) Math.min(end - start, limit.rows() - (limit.fromEnd() ? 0 : newest.count()));
      int first = limit.fromEnd() ? end - wanted : start;
      dropped.acceptAll(bytes, records, start, first);
      for (int i = first; i < first + wanted; i++) {
        keep(bytes, records[i]);
      }
      dropped.acceptAll(bytes, records, first + wanted, end);
      start = end;
    }
  }

  /** Only a limit from the end is given more than it can hold. */
  private void keep(byte[] bytes, int record) {
    if (newest.count() == limit.rows()) {
      drain(older, older.count(), dropped);
      RecordLog emptied = older;
      older = newest;
      newest = emptied;
    }
    newest.accept(bytes, record);
  }

  /** Takes the current group as ended, and writes what it keeps. */
  public void endGroup(RecordSink target) {
    drain(older, newest.count(), target);
    drain(newest, 0, target);
  }

  private void drain(RecordLog log, long dropFirst, RecordSink target) {
    if (log.count() > 0) {
      RecordCursor cursor = log.cursor();
      for (long index = 0; cursor.next(); index++) {
        (index < dropFirst ? dropped : target).accept(cursor.bytes(), cursor.at());
      }
      log.clear();
    }
  }
}
