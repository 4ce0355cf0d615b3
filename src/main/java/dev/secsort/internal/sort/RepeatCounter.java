package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import java.util.function.Consumer;

/**
 * Turns repeats of a record into one that is {@link Counted}. Lists of months, states or ratings
 * are nearly all repeats.
 *
 * <p>The hash of a key picks one slot, which holds a record and its count until a different record
 * needs it. So records with equal keys keep their order. Where few repeat, it soon stops counting.
 */
public final class RepeatCounter implements PreShuffleFilter {
  private static final int LONGEST_RECORD = 128;
  private static final int SLOT_BYTES = LONGEST_RECORD + Words.SLACK;
  private static final int MOST_SLOTS = 32 << 10;

  /** After this many records have left, more than half of all must have been repeats. */
  private static final int TRIAL_RECORDS = 16 << 10;

  private final Consumer<Batch> downstream;
  private final byte[] held;
  private final long[] counts;
  private final int[] slotOfRow = new int[Slices.MOST_ROWS];
  private final ByteSink leaving = new ByteSink();
  private final int[] leavers = new int[Slices.MOST_ROWS];
  private int leaverCount;
  private long rowsIn;
  private long recordsOut;
  private long position;
  private boolean hasStopped;

  public RepeatCounter(long memory, Consumer<Batch> downstream) {
    this.downstream = downstream;
    counts = new long[(int) Math.max(1, Math.min(MOST_SLOTS, memory / SLOT_BYTES))];
    held = new byte[counts.length * SLOT_BYTES];
  }

  @Override
  public void add(Batch batch) {
    position = batch.position();
    if (hasStopped) {
      downstream.accept(batch);
      return;
    }
    findSlots(batch);
    for (int row = batch.from(); (row = countRepeats(batch, row)) < batch.to(); row++) {
      replace(batch, row);
    }
    rowsIn += batch.count();
    if (recordsOut > TRIAL_RECORDS && 2 * recordsOut > rowsIn) {
      flush();
      hasStopped = true;
    }
  }

  private void findSlots(Batch batch) {
    byte[] bytes = batch.bytes();
    int[] records = batch.records();
    long slots = counts.length;
    for (int row = batch.from(); row < batch.to(); row++) {
      int record = records[row];
      long hash =
          Words.hash(bytes, Records.keyStart(bytes, record), Records.keyLength(bytes, record));
      slotOfRow[row] = Words.placeAmong(slots, hash);
    }
  }

  /** Returns the first row that differs from the bytes in its slot, whose count may be 0. */
  private int countRepeats(Batch batch, int from) {
    byte[] bytes = batch.bytes();
    int[] records = batch.records();
    for (int row = from; row < batch.to(); row++) {
      int slot = slotOfRow[row];
      int size = Records.size(bytes, records[row]);
      if (size > LONGEST_RECORD
          || !Words.equal(bytes, records[row], held, slot * SLOT_BYTES, size)) {
        return row;
      }
      counts[slot]++;
    }
    return batch.to();
  }

  private void replace(Batch batch, int row) {
    int slot = slotOfRow[row];
    release(slot);
    int record = batch.records()[row];
    int size = Records.size(batch.bytes(), record);
    if (size <= LONGEST_RECORD) {
      Words.copy(batch.bytes(), record, held, slot * SLOT_BYTES, size);
      counts[slot] = 1;
    } else {
      sendLeavers();
      downstream.accept(new Batch(batch.bytes(), batch.records(), row, row + 1, position));
      recordsOut++;
    }
  }

  private void release(int slot) {
    if (counts[slot] > 0) {
      leavers[leaverCount++] = leaving.size();
      Counted.write(held, slot * SLOT_BYTES, counts[slot], leaving);
      counts[slot] = 0;
      recordsOut++;
      if (leaverCount == leavers.length) {
        sendLeavers();
      }
    }
  }

  private void sendLeavers() {
    if (leaverCount > 0) {
      downstream.accept(new Batch(leaving.bytes(), leavers, 0, leaverCount, position));
      leaving.clear();
      leaverCount = 0;
    }
  }

  @Override
  public void flush() {
    for (int slot = 0; slot < counts.length; slot++) {
      release(slot);
    }
    sendLeavers();
  }
}
