package dev.secsort.internal.group.operator;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.group.RowIdentity;
import dev.secsort.internal.sort.Records;
import java.util.Arrays;

/** A hash set of the identities of records. */
final class SeenRows {
  private static final int FEWEST_SLOTS = 16;
  private static final long FREE = 0;

  private final RowIdentity identity;

  /** Each identity after its length. */
  private ByteSink entries = new ByteSink();

  /** The top of an entry's hash, above one more than its offset. */
  private long[] slots = new long[FEWEST_SLOTS];

  private int count;

  SeenRows(RowIdentity identity) {
    this.identity = identity;
  }

  static long hashOf(RowIdentity identity, byte[] bytes, int record) {
    int from = identity.start(bytes, record);
    return Words.hash(bytes, from, Records.next(bytes, record) - from);
  }

  boolean contains(byte[] bytes, int record) {
    return slots[slotOf(bytes, record, hashOf(identity, bytes, record))] != FREE;
  }

  /** Says whether it is new. */
  boolean add(byte[] bytes, int record) {
    long hash = hashOf(identity, bytes, record);
    int slot = slotOf(bytes, record, hash);
    if (slots[slot] != FREE) {
      return false;
    }
    slots[slot] = hash >>> 32 << 32 | (entries.size() + 1);
    int from = identity.start(bytes, record);
    int length = Records.next(bytes, record) - from;
    entries.writeWord((long) length << 32, Integer.BYTES);
    entries.append(bytes, from, length);
    if (2 * ++count > slots.length) {
      grow();
    }
    return true;
  }

  /** The slot that holds the record's identity, or else the free one where it belongs. */
  private int slotOf(byte[] bytes, int record, long hash) {
    int from = identity.start(bytes, record);
    int length = Records.next(bytes, record) - from;
    int slot = Words.placeAmong(slots.length, hash);
    for (; slots[slot] != FREE; slot = (slot + 1) & (slots.length - 1)) {
      int entry = (int) slots[slot] - 1;
      if (slots[slot] >>> 32 == hash >>> 32
          && Words.bigEndian(entries.bytes(), entry) >>> 32 == length
          && Words.equal(bytes, from, entries.bytes(), entry + Integer.BYTES, length)) {
        break;
      }
    }
    return slot;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    for (long entry : old) {
      if (entry != FREE) {
        int slot = Words.placeAmong(slots.length, entry);
        while (slots[slot] != FREE) {
          slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = entry;
      }
    }
  }

  long footprint() {
    return count == 0 ? 0 : entries.size() + (long) Long.BYTES * slots.length;
  }

  /** Takes time in proportion to what it held. */
  void clear() {
    if (count == 0) {
      return;
    } else if (slots.length > FEWEST_SLOTS && slots.length > 8 * count) {
      slots = new long[FEWEST_SLOTS];
      entries = new ByteSink();
    } else {
      Arrays.fill(slots, FREE);
      entries.clear();
    }
    count = 0;
  }
}
