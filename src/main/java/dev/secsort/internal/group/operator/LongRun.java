package dev.secsort.internal.group.operator;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.group.RowIdentity;
import dev.secsort.internal.group.Workbench;
import dev.secsort.internal.sort.ExternalSorter;
import dev.secsort.internal.sort.KeyWatch;
import dev.secsort.internal.sort.Page;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.sort.Records;

/**
 * Drops the repeats among any number of records, in bounded memory, and keeps their order. They are
 * sorted by a hash, which brings repeats together, and what is left is sorted by arrival.
 */
final class LongRun {
  private final RowIdentity identity;
  private final WrappingSorter byHash;
  private final WrappingSorter byArrival;
  private long arrivals;

  LongRun(RowIdentity identity, Workbench bench) {
    this.identity = identity;
    byHash = new WrappingSorter(bench);
    byArrival = new WrappingSorter(bench);
  }

  void add(byte[] bytes, int record) {
    byHash.add(SeenRows.hashOf(identity, bytes, record), arrivals++, bytes, record);
  }

  boolean isEmpty() {
    return arrivals == 0;
  }

  /** Leaves this ready for another run. */
  void drainTo(RecordSink kept, RecordSink dropped) {
    arrivals = 0;
    KeyWatch hashes = new KeyWatch();
    SeenRows withThisHash = new SeenRows(identity);
    byHash.drainTo(
        (bytes, wrapper) -> {
          if (hashes.startsKey(bytes, wrapper)) {
            withThisHash.clear();
          }
          int record = WrappingSorter.unwrap(bytes, wrapper);
          if (withThisHash.add(bytes, record)) {
            long arrival = Words.bigEndian(bytes, Records.payloadStart(bytes, wrapper));
            byArrival.add(arrival, arrival, bytes, record);
          } else {
            dropped.accept(bytes, record);
          }
        });
    byArrival.drainTo(
        (bytes, wrapper) -> kept.accept(bytes, WrappingSorter.unwrap(bytes, wrapper)));
  }

  /** Sorts records by one word. Each is the end of a wrapper's payload, after its arrival. */
  private static final class WrappingSorter {
    private static final int PAGE_BYTES = 64 << 10;

    private final ExternalSorter sorter;
    private final ByteSink page = new ByteSink();

    WrappingSorter(Workbench bench) {
      sorter = bench.newSorter();
    }

    static int unwrap(byte[] bytes, int wrapper) {
      return Records.payloadStart(bytes, wrapper) + Long.BYTES;
    }

    void add(long key, long arrival, byte[] bytes, int record) {
      int wrapper = Records.begin(page);
      page.writeWord(key, Long.BYTES);
      int keyEnd = page.size();
      page.writeWord(arrival, Long.BYTES);
      page.append(bytes, record, Records.size(bytes, record));
      Records.end(page, wrapper, keyEnd, keyEnd);
      if (page.size() >= PAGE_BYTES) {
        endPage();
      }
    }

    private void endPage() {
      sorter.add(Page.of(page.bytes(), 0, page.size()));
      page.clear();
    }

    void drainTo(RecordSink wrappers) {
      endPage();
      sorter.sorted().drainTo(wrappers);
      sorter.clear();
    }
  }
}
