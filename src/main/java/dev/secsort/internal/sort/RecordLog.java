package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.scratch.SpillFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Records in the order that they were added, any number of them. One page stays in memory, and the
 * earlier ones go to a spill file, which is not asked for until then.
 */
public final class RecordLog implements RecordSink {
  /** Large enough that reading many logs in turn is not all seeks. */
  static final int PAGE_BYTES = 128 << 10;

  private final Supplier<SpillFile> file;
  private final List<Page> spilled = new ArrayList<>();
  private ByteSink last = new ByteSink();
  private long count;

  public RecordLog(Supplier<SpillFile> file) {
    this.file = file;
  }

  @Override
  public void accept(byte[] bytes, int record) {
    int length = Records.size(bytes, record);
    if (last.size() + length > PAGE_BYTES) {
      spillPage();
    }
    last.append(bytes, record, length);
    count++;
  }

  private void spillPage() {
    if (last.size() > 0) {
      SpillFile target = file.get();
      spilled.add(Page.of(target, target.append(last.bytes(), 0, last.size())));
      last.clear();
    }
  }

  /** Moves everything to the file, and lets go of the page in memory. */
  public void spill() {
    spillPage();
    last = new ByteSink(0);
  }

  public long count() {
    return count;
  }

  public void clear() {
    spilled.clear();
    last.clear();
    count = 0;
  }

  /** A new pass over the records. Add none while it is in use. */
  public RecordCursor cursor() {
    return new Pass();
  }

  private final class Pass implements RecordCursor {
    private ByteSink page = spilled.isEmpty() ? last : new ByteSink(0);
    private int nextPage;
    private int at;
    private int nextAt;

    @Override
    public boolean next() {
      while (nextAt == page.size()) {
        if (!turnPage()) {
          return false;
        }
      }
      at = nextAt;
      nextAt = Records.next(page.bytes(), at);
      return true;
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean turnPage() {
      if (page == last) {
        return false;
      }
      if (nextPage == spilled.size()) {
        page = last;
      } else {
        Page source = spilled.get(nextPage++);
        page.clear();
        source.copyTo(page.reserve(source.length()), 0);
        page.resize(source.length());
      }
      nextAt = 0;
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
