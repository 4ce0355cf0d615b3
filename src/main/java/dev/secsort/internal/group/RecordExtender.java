package dev.secsort.internal.group;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.sort.Records;

/** Copies records with more fields at their end, and hands them on in batches. */
public final class RecordExtender {
  /** A batch of this size is still in cache when the next stage reads it. */
  private static final int BATCH_BYTES = 32 << 10;

  private final RecordSink next;
  private final ByteSink out = new ByteSink(BATCH_BYTES);
  private final int[] records = new int[Slices.MOST_ROWS];
  private int count;
  private int groupEnd;
  private int keyEnd;

  public RecordExtender(RecordSink next) {
    this.next = next;
  }

  /** Starts a copy of a record, and gives where to append whole fields. */
  public ByteSink begin(byte[] bytes, int record) {
    return begin(bytes, record, Records.next(bytes, record));
  }

  /** The same, with only the fields before {@code end}. */
  public ByteSink begin(byte[] bytes, int record, int end) {
    out.reserve((end - record) / 3 * 4); // Growing later would hold a long record twice.
    records[count] = Records.begin(out);
    groupEnd = out.size() + Records.groupLength(bytes, record);
    keyEnd = out.size() + Records.keyLength(bytes, record);
    int key = Records.keyStart(bytes, record);
    out.append(bytes, key, end - key);
    return out;
  }

  public void end() {
    Records.end(out, records[count], groupEnd, keyEnd);
    if (++count == records.length || out.size() >= BATCH_BYTES) {
      flush();
    }
  }

  public void flush() {
    if (count > 0) {
      next.acceptAll(out.bytes(), records, 0, count);
      out.clear();
      count = 0;
    }
  }
}
