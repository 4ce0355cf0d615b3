package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.ByteSink;

/** Sampled keys, each with its position in the input, from which {@link Boundaries} are drawn. */
public final class KeySample {
  /** A longer key would add little to the sample but its size. */
  private static final int LONGEST_KEY = 1 << 10;

  private final ByteSink records = new ByteSink();
  private int count;

  public void add(Batch batch) {
    byte[] bytes = batch.bytes();
    for (int row = batch.from(); row < batch.to(); row++) {
      int start = Records.begin(records);
      int keyStart = records.size();
      int record = batch.records()[row];
      records.append(
          bytes,
          Records.keyStart(bytes, record),
          Math.min(Records.keyLength(bytes, record), LONGEST_KEY));
      int keyEnd = records.size();
      records.writeWord(batch.position(), Long.BYTES);
      int groupEnd = Math.min(keyEnd, keyStart + Records.groupLength(bytes, record));
      Records.end(records, start, groupEnd, keyEnd);
    }
    count += batch.count();
  }

  /** Adds a sample of a later part of the input. */
  public void addAll(KeySample later) {
    records.write(later.records.bytes(), 0, later.records.size());
    count += later.count;
  }

  int count() {
    return count;
  }

  /** Records whose payload is the position. */
  RecordCursor sorted() {
    RecordBuffer buffer = new RecordBuffer();
    buffer.add(records.bytes(), 0, records.size());
    return buffer.sort();
  }
}
