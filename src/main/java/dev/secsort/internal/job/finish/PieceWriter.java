package dev.secsort.internal.job.finish;

import dev.secsort.error.SortException;
import dev.secsort.internal.format.GroupWriter;
import dev.secsort.internal.group.Accounts;
import dev.secsort.internal.group.Summary;
import dev.secsort.internal.group.Workbench;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.sort.KeyWatch;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.storage.Section;
import dev.secsort.internal.storage.SectionWriter;
import org.jspecify.annotations.Nullable;

/** Streams sorted records into a work file, and counts them. No group is ever held whole. */
final class PieceWriter implements RecordSink {
  private final SectionWriter file;
  private final GroupWriter writer;
  private final Accounts accounts;
  private final RecordSink written;
  private final boolean isStretch;
  private final KeyWatch watch = new KeyWatch();
  private final int[] single = new int[1];
  private @Nullable Section opening;
  private long rowsInGroup;

  /** A stretch's opening is kept apart, and its group is not closed. */
  PieceWriter(Plan plan, SectionWriter file, Workbench bench, boolean isStretch) {
    this.file = file;
    this.isStretch = isStretch;
    writer = plan.output().newWriter(file);
    accounts = plan.operators().summarizes() ? new Accounts() : bench.accounts();
    written = plan.checksTexts() ? Summary.NONE : bench.asRead(accounts.written());
    if (plan.checksTexts()) {
      writer.countTextsIn(accounts.written());
    }
  }

  @Override
  public void accept(byte[] bytes, int record) {
    single[0] = record;
    acceptAll(bytes, single, 0, 1);
  }

  @Override
  public void acceptAll(byte[] bytes, int[] records, int from, int to) {
    written.acceptAll(bytes, records, from, to);
    writer.startBatch(bytes, records, to);
    int start = from;
    while (start < to) {
      if (watch.startsGroup(bytes, records[start])) {
        openGroup(bytes, records[start]);
      }
      int end = watch.endOfGroup(bytes, records, start, to);
      writer.write(start, end, rowsInGroup == 0);
      rowsInGroup += end - start;
      start = end;
    }
  }

  @Override
  public void acceptAgain(byte[] bytes, int record, long times) {
    written.acceptAgain(bytes, record, times);
    writer.repeatLast(times);
    rowsInGroup += times;
  }

  private void openGroup(byte[] bytes, int record) {
    if (isStretch && rowsInGroup > 0) {
      throw new SortException("internal check failed: a stretch holds two groups");
    }
    closeGroup();
    writer.openGroup(bytes, record);
    if (isStretch) {
      opening = file.cut();
    }
  }

  private void closeGroup() {
    if (rowsInGroup > 0) {
      writer.closeGroup();
      accounts.addGroup(rowsInGroup);
      rowsInGroup = 0;
    }
  }

  Section finishGroups() {
    closeGroup();
    return file.cut();
  }

  Segment.@Nullable Text finishStretch() {
    return opening == null ? null : new Segment.Text(opening, file.cut());
  }
}
