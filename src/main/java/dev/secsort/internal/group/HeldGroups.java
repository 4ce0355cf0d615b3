package dev.secsort.internal.group;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.scratch.Extent;
import dev.secsort.internal.scratch.SpillFile;
import dev.secsort.internal.sort.KeyWatch;
import dev.secsort.internal.sort.Page;
import dev.secsort.internal.sort.Records;
import dev.secsort.internal.sort.SpillSpace;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Gives a pass each group once it has ended. A group that lies within one batch is not copied. A
 * longer one is held on the heap up to a bound, and beyond that in a spill file.
 */
public final class HeldGroups implements Stage {
  /** A chunk of this size stays in cache between being gathered and being worked on. */
  private static final int LONGEST_CHUNK = 512 << 10;

  private final WholeGroupOperator.Pass pass;
  private final int heldBytes;
  private final int pageBytes;
  private final boolean inChunks;
  private final Runnable whenFull;
  private final SpillSpace space;
  private final KeyWatch watch = new KeyWatch();
  private final GroupRows group = new GroupRows();
  private final int[] single = new int[1];

  private final ByteSink held = new ByteSink();
  private int[] heldRecords = new int[Slices.MOST_ROWS];
  private int heldRows;
  private NavigableMap<Long, Page> spilled = new TreeMap<>();

  private HeldGroups(WholeGroupOperator.Pass pass, Workbench bench, boolean inChunks) {
    this.pass = pass;
    this.inChunks = inChunks;
    heldBytes = Math.min(bench.sizes().heldBytes(), inChunks ? LONGEST_CHUNK : Integer.MAX_VALUE);
    pageBytes = bench.sizes().pageBytes();
    whenFull = inChunks ? this::release : this::spill;
    space = bench.newSpillSpace();
  }

  static Stage whole(WholeGroupOperator.Pass pass, Workbench bench) {
    return new HeldGroups(pass, bench, false);
  }

  /** Never spills: the pass gets a long group in chunks, each as if it were a group. */
  public static Stage inChunks(WholeGroupOperator.Pass pass, Workbench bench) {
    return new HeldGroups(pass, bench, true);
  }

  @Override
  public void accept(byte[] bytes, int record) {
    single[0] = record;
    acceptAll(bytes, single, 0, 1);
  }

  @Override
  public void acceptAll(byte[] bytes, int[] records, int from, int to) {
    for (int start = from; start < to; ) {
      if (watch.startsGroup(bytes, records[start])) {
        release();
      }
      int end = watch.endOfGroup(bytes, records, start, to);
      if (end < to && isEmpty()) {
        group.setRest(bytes, records, start, end);
        pass.apply(group);
      } else {
        hold(bytes, records, start, end);
      }
      start = end;
    }
  }

  private boolean isEmpty() {
    return heldRows == 0 && group.pagedRows == 0;
  }

  private void hold(byte[] bytes, int[] records, int from, int to) {
    if (heldRows + to - from > heldRecords.length) {
      heldRecords = Arrays.copyOf(heldRecords, 2 * (heldRows + to - from));
    }
    for (int row = from; row < to; row++) {
      if (held.size() > heldBytes) {
        whenFull.run();
      }
      int size = Records.size(bytes, records[row]);
      if (size > heldBytes && !inChunks) { // Too long to hold a copy of.
        spill();
        spilled.put(
            group.pagedRows, Page.of(space.get(), space.get().append(bytes, records[row], size)));
        group.setPages(spilled::floorEntry, group.pagedRows + 1);
        continue;
      }
      heldRecords[heldRows++] = held.size();
      held.append(bytes, records[row], size);
    }
  }

  private void spill() {
    SpillFile file = space.get();
    int first = 0;
    for (int row = 1; row <= heldRows; row++) {
      int start = heldRecords[first];
      int end = row == heldRows ? held.size() : heldRecords[row];
      if (end - start >= pageBytes || row == heldRows) {
        Extent page = file.append(held.bytes(), start, end - start);
        spilled.put(group.pagedRows + first, Page.of(file, page));
        first = row;
      }
    }
    group.setPages(spilled::floorEntry, group.pagedRows + heldRows);
    held.clear();
    heldRows = 0;
  }

  private void release() {
    if (isEmpty()) {
      return;
    }
    group.setRest(held.bytes(), heldRecords, 0, heldRows);
    pass.apply(group);
    held.clear();
    heldRows = 0;
    if (group.pagedRows > 0) {
      group.setPages(GroupRows.NO_PAGES, 0);
      spilled = new TreeMap<>();
      space.close();
    }
  }

  @Override
  public void finish() {
    release();
    pass.flush();
  }
}
