package dev.secsort.internal.beam.groups;

import dev.secsort.internal.bytes.ByteSource;
import dev.secsort.internal.sort.ExternalSorter;
import dev.secsort.internal.sort.KeyWatch;
import dev.secsort.internal.sort.Page;
import dev.secsort.internal.sort.RecordCursor;
import dev.secsort.internal.sort.Records;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.beam.sdk.metrics.Counter;
import org.apache.beam.sdk.metrics.Distribution;
import org.apache.beam.sdk.metrics.Metrics;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the blocks of one shuffle key, and walks over their groups. Closing it deletes its spill
 * file and readies it for the next key. Not thread-safe.
 */
final class SortedGroups<K, T> implements Group<K, T>, AutoCloseable {
  private static final String NAMESPACE = "secsort";
  private static final Counter GROUPS = Metrics.counter(NAMESPACE, "groups");
  private static final Counter BYTES_SPILLED = Metrics.counter(NAMESPACE, "bytesSpilled");
  private static final Distribution LARGEST_GROUP = Metrics.distribution(NAMESPACE, "largestGroup");

  private final Grouping<?, K, T> grouping;
  private final ExternalSorter sorter;
  private final ByteSource source = new ByteSource();
  private final StoredValues.Writer stored;
  private KeyWatch watch = new KeyWatch();
  private @Nullable RecordCursor cursor;

  /** Whether the cursor is at a record that has not been taken, and if it is in this group. */
  private boolean hasRecord;

  private boolean inGroup;
  private long taken;

  /** Counts every group that has ended, so that an iterator can tell when it is stale. */
  private long groupsEnded;

  private long groupsReported;
  private long largestGroup;
  private long bytesReported;
  private long bytesPassed;

  SortedGroups(Grouping<?, K, T> grouping) {
    this.grouping = grouping;
    GroupSettings settings = grouping.settings();
    sorter = new ExternalSorter(settings.memory() / 2, settings::newSpillFile);
    stored = new StoredValues.Writer(settings);
  }

  void add(byte[] block) {
    sorter.add(Page.of(block, 0, block.length));
  }

  /** Moves to the next group, skipping what is left of this one, and says whether there is one. */
  boolean next() {
    if (cursor == null) {
      cursor = sorter.sorted();
      advance();
    } else {
      while (inGroup) {
        advance();
      }
      largestGroup = Math.max(largestGroup, Math.min(taken, grouping.settings().limit()));
      groupsEnded++;
    }
    taken = 0;
    inGroup = hasRecord;
    return hasRecord;
  }

  private void advance() {
    RecordCursor records = cursor();
    hasRecord = records.next();
    inGroup = hasRecord && !watch.startsGroup(records.bytes(), records.at());
    taken++;
  }

  private RecordCursor cursor() {
    return Objects.requireNonNull(cursor);
  }

  private boolean hasValue() {
    return inGroup && taken < grouping.settings().limit();
  }

  @Override
  public K key() {
    byte[] bytes = cursor().bytes();
    int start = Records.keyStart(bytes, cursor().at());
    int end = start + Records.groupLength(bytes, cursor().at());
    bytesPassed += end - start;
    return Coders.decode(grouping.keyed().keyCoder(), source.over(bytes, start, end));
  }

  @Override
  public Iterator<T> values() {
    long group = groupsEnded;
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        if (group != groupsEnded || cursor == null) {
          throw new IllegalStateException(
              "a group's iterator was used after its callback returned");
        }
        return hasValue();
      }

      @Override
      public T next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        byte[] bytes = cursor().bytes();
        int start = Grouping.valueStart(bytes, cursor().at());
        int end = Records.payloadStart(bytes, cursor().at());
        T value = Coders.decode(grouping.keyed().valueCoder(), source.over(bytes, start, end));
        bytesPassed += end - start;
        advance();
        return value;
      }
    };
  }

  @Override
  public Iterable<T> store() {
    for (; hasValue(); advance()) {
      byte[] bytes = cursor().bytes();
      int start = Grouping.valueStart(bytes, cursor().at());
      int length = Records.payloadStart(bytes, cursor().at()) - start;
      stored.next().append(bytes, start, length);
      bytesPassed += length;
    }
    return stored.finish(grouping.keyed().valueCoder());
  }

  /** The encoded size of all keys and values handed out so far. */
  long bytesPassed() {
    return bytesPassed;
  }

  @Override
  public void close() {
    sorter.clear();
    stored.release();
    cursor = null;
    watch = new KeyWatch();
    long bytesSpilled = sorter.bytesSpilled() + stored.bytesSpilled();
    BYTES_SPILLED.inc(bytesSpilled - bytesReported);
    GROUPS.inc(groupsEnded - groupsReported);
    LARGEST_GROUP.update(largestGroup);
    bytesReported = bytesSpilled;
    groupsReported = groupsEnded;
    largestGroup = 0;
  }
}
