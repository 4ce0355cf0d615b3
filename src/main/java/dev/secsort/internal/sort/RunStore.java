package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.scratch.Extent;
import dev.secsort.internal.scratch.SpillFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Keeps sorted runs on disk, each to be read once. Not thread-safe.
 *
 * <p>The space of a page that has been read goes to the next pages that are written, and a spill
 * file takes the rest. Every record is read before it is written again, so no number of passes, or
 * of sorters that feed each other, takes more space than the records.
 */
final class RunStore {
  /** Large enough that reading many runs in turn is not all seeks. */
  static final int PAGE_BYTES = 128 << 10;

  private record Gap(SpillFile file, long offset, long length) {}

  private record Stored(SpillFile file, Extent extent) {}

  private final SpillSpace space;
  private final Deque<Gap> gaps = new ArrayDeque<>();

  /** The sorters that have runs here. */
  private final Set<ExternalSorter> owners = new HashSet<>();

  RunStore(Supplier<SpillFile> newFile) {
    space = new SpillSpace(newFile);
  }

  /** Takes space that has been read for the last time. Its file must outlast the runs. */
  void reuse(SpillFile file, Extent extent) {
    Gap gap = new Gap(file, extent.offset(), extent.length());
    Gap last = gaps.peekLast();
    if (last != null && last.file().equals(file) && last.offset() + last.length() == gap.offset()) {
      gaps.removeLast();
      gap = new Gap(file, last.offset(), last.length() + gap.length());
    }
    gaps.addLast(gap);
  }

  /** Writes all the records, and gives the only pass over them. */
  Run write(ExternalSorter owner, RecordCursor records) {
    owners.add(owner);
    long size = 0;
    Queue<List<Stored>> pages = new ArrayDeque<>();
    ByteSink page = new ByteSink();
    while (records.next()) {
      int length = Records.size(records.bytes(), records.at());
      if (page.size() > 0 && page.size() + length > PAGE_BYTES) {
        pages.add(writePage(page.bytes(), 0, page.size()));
        page.clear();
      }
      if (length > PAGE_BYTES) { // A long record is a page by itself, and is not copied.
        pages.add(writePage(records.bytes(), records.at(), length));
      } else {
        page.append(records.bytes(), records.at(), length);
      }
      size += length;
    }
    if (page.size() > 0) {
      pages.add(writePage(page.bytes(), 0, page.size()));
    }
    return new Run(pages, size);
  }

  /** Fills gaps first, and so may cut the page into several extents. */
  private List<Stored> writePage(byte[] bytes, int from, int size) {
    List<Stored> extents = new ArrayList<>(2);
    int done = 0;
    while (done < size && !gaps.isEmpty()) {
      Gap gap = gaps.removeFirst();
      int length = (int) Math.min(gap.length(), size - done);
      extents.add(
          new Stored(gap.file(), gap.file().overwrite(gap.offset(), bytes, from + done, length)));
      done += length;
      if (length < gap.length()) {
        gaps.addFirst(new Gap(gap.file(), gap.offset() + length, gap.length() - length));
      }
    }
    if (done < size) {
      extents.add(new Stored(space.get(), space.get().append(bytes, from + done, size - done)));
    }
    return extents;
  }

  private void takePage(List<Stored> extents, ByteSink page) {
    page.clear();
    page.reserve(extents.stream().mapToInt(stored -> stored.extent().length()).sum());
    for (Stored stored : extents) {
      int length = stored.extent().length();
      stored.file().read(stored.extent(), page.bytes(), page.size());
      page.resize(page.size() + length);
      reuse(stored.file(), stored.extent());
    }
  }

  /** Forgets a sorter's runs. With the last runs go the gaps and the spill file. */
  void release(ExternalSorter owner) {
    owners.remove(owner);
    if (owners.isEmpty()) {
      gaps.clear();
      space.close();
    }
  }

  final class Run implements RecordCursor {
    final long size;
    private final Queue<List<Stored>> pages;
    private ByteSink page = new ByteSink(0);
    private int at;
    private int nextAt;

    private Run(Queue<List<Stored>> pages, long size) {
      this.size = size;
      this.pages = pages;
    }

    @Override
    public boolean next() {
      if (nextAt == page.size()) {
        nextAt = 0;
        if (pages.isEmpty()) {
          page = new ByteSink(0); // A pass over many runs must not keep a page of each.
          return false;
        }
        takePage(pages.remove(), page);
      }
      at = nextAt;
      nextAt = Records.next(page.bytes(), at);
      return true;
    }

    @Override
    public byte[] bytes() {
      return page.bytes();
    }

    @Override
    public int at() {
      return at;
    }
  }
}
