package dev.secsort.internal.beam.groups;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.ByteSource;
import dev.secsort.internal.sort.Page;
import dev.secsort.internal.sort.SpillSpace;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.StringJoiner;
import org.apache.beam.sdk.coders.Coder;

/** Encoded values that are decoded as they are read: the first in memory, the rest in a file. */
final class StoredValues<T> implements Iterable<T> {
  private static final int PAGE_BYTES = 128 << 10;

  /** A value may take no bytes, so each page has a count. */
  private record CountedPage(Page page, int values) {}

  private final List<CountedPage> pages;
  private final Coder<T> coder;

  private StoredValues(List<CountedPage> pages, Coder<T> coder) {
    this.pages = pages;
    this.coder = coder;
  }

  @Override
  public Iterator<T> iterator() {
    return new Iterator<>() {
      private final ByteSource source = new ByteSource();
      private int nextPage;
      private int leftInPage;

      @Override
      public boolean hasNext() {
        return leftInPage > 0 || nextPage < pages.size();
      }

      @Override
      public T next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        } else if (leftInPage == 0) {
          CountedPage next = pages.get(nextPage);
          byte[] bytes = new byte[next.page().length()];
          next.page().copyTo(bytes, 0);
          source.over(bytes, 0, bytes.length);
          leftInPage = next.values();
          nextPage++;
        }
        leftInPage--;
        return Coders.decode(coder, source);
      }
    };
  }

  /** The values, a page's worth at a time. */
  Iterator<Iterable<T>> byPage() {
    return pages.stream()
        .<Iterable<T>>map(page -> new StoredValues<>(List.of(page), coder))
        .iterator();
  }

  /** As a list would be shown, but only as far as the first page. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "[", pages.size() > 1 ? ", ...]" : "]");
    new StoredValues<>(pages.subList(0, Math.min(1, pages.size())), coder)
        .forEach(value -> text.add(String.valueOf(value)));
    return text.toString();
  }

  /** Makes one series of values after another. */
  static final class Writer {
    private final SpillSpace space;
    private final long mostInMemory;
    private final ByteSink page = new ByteSink();
    private List<CountedPage> pages = new ArrayList<>(1);
    private int values;
    private long bytesInMemory;

    Writer(GroupSettings settings) {
      space = new SpillSpace(settings::newSpillFile);
      mostInMemory = settings.memory() / 8;
    }

    /** Where to encode one more value. */
    ByteSink next() {
      if (page.size() >= PAGE_BYTES || values == PAGE_BYTES) {
        endPage();
      }
      values++;
      return page;
    }

    private void endPage() {
      bytesInMemory += page.size();
      Page ended =
          bytesInMemory <= mostInMemory
              ? Page.of(page.toArray(), 0, page.size())
              : Page.of(space.get(), space.get().append(page.bytes(), 0, page.size()));
      pages.add(new CountedPage(ended, values));
      page.clear();
      values = 0;
    }

    <T> StoredValues<T> finish(Coder<T> coder) {
      if (values > 0) {
        endPage();
      }
      StoredValues<T> finished = new StoredValues<>(pages, coder);
      pages = new ArrayList<>(1);
      bytesInMemory = 0;
      return finished;
    }

    /** Leaves the spill file to its readers. It goes when the last of them is garbage. */
    void release() {
      space.release();
      pages.clear();
      page.clear();
      values = 0;
      bytesInMemory = 0;
    }

    /** Deletes the spill file now, when it is known to have no reader. */
    void discard() {
      space.close();
      release();
    }

    long bytesSpilled() {
      return space.bytesSpilled();
    }
  }
}
