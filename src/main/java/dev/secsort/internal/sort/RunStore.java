package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.scratch.Extent;
import dev.secsort.internal.scratch.SpillFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;

/**
 * Keeps sorted runs in one spill file, each to be read once. Not thread-safe.
 *
 * <p>The space of a page that has been read goes to the next pages that are written. A merge reads
 * every record before it writes it, so no number of passes makes the file larger than the records.
 */
final class RunStore implements AutoCloseable {
  /** Large enough that reading many runs in turn is not all seeks. */
  static final int PAGE_BYTES = 128 << 10;

  private record Gap(long offset, int length) {}

  private final SpillSpace space;
  private final Deque<Gap> gaps = new ArrayDeque<>();
  private long bytesWritten;

  RunStore(Supplier<SpillFile> newFile) {
    space = new SpillSpace(newFile);
  }

  /** Writes all the records, and gives the only pass over them. */
  RecordCursor write(RecordCursor records) {
    Queue<List<Extent>> pages = new ArrayDeque<>();
    ByteSink page = new ByteSink();
    while (records.next()) {
      int length = Records.size(records.bytes(), records.at());
      if (page.size() > 0 && page.size() + length > PAGE_BYTES) {
        pages.add(writePage(page));
        page.clear();
      }
      page.append(records.bytes(), records.at(), length);
    }
    if (page.size() > 0) {
      pages.add(writePage(page));
    }
    return new Run(pages);
  }

  /** Fills gaps first, and so may cut the page into several extents. */
  private List<Extent> writePage(ByteSink page) {
    List<Extent> extents = new ArrayList<>(2);
    int done = 0;
    while (done < page.size() && !gaps.isEmpty()) {
      Gap gap = gaps.removeFirst();
      int length = Math.min(gap.length(), page.size() - done);
      extents.add(space.get().overwrite(gap.offset(), page.bytes(), done, length));
      done += length;
      if (length < gap.length()) {
        gaps.addFirst(new Gap(gap.offset() + length, gap.length() - length));
      }
    }
    if (done < page.size()) {
      extents.add(space.get().append(page.bytes(), done, page.size() - done));
    }
    bytesWritten += page.size();
    return extents;
  }

  private void takePage(List<Extent> extents, ByteSink page) {
    page.clear();
    for (Extent extent : extents) {
      space.get().read(extent, page.reserve(extent.length()), page.size());
      page.resize(page.size() + extent.length());
      gaps.addLast(new Gap(extent.offset(), extent.length()));
    }
  }

  /** All that was ever written here, in every pass. */
  long bytesWritten() {
    return bytesWritten;
  }

  /** Deletes the file with its runs. The next run starts a new one. */
  @Override
  public void close() {
    gaps.clear();
    space.close();
  }

  private final class Run implements RecordCursor {
    private final Queue<List<Extent>> pages;
    private ByteSink page = new ByteSink(0);
    private int at;
    private int nextAt;

    Run(Queue<List<Extent>> pages) {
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
