package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import java.util.Arrays;

/**
 * A hash table of groups, each with its few best ranks in ascending order. Its size is bounded.
 *
 * <p>It may be far larger than the processor's caches. So a byte of each group's hash is kept
 * apart, which finds the likely slot, and a whole batch's slots are fetched before any is looked
 * at.
 */
final class RankTable {
  /** Stands for the ranks of a group that there is no room for. */
  static final int UNTRACKED = -1;

  private static final int FEWEST_GROUP_WORDS = 2;
  private static final int LONGEST_GROUP_WORDS = 16;
  private static final int FIRST_CAPACITY = 8;
  private static final int GROWTH = 3;

  /** A search does not wrap around. It may run on into this many slots, and then gives up. */
  private static final int OVERFLOW = 2 * Long.BYTES;

  private static final byte FREE = 0;

  private final int limit;
  private final long mostWords;

  // For each row of a batch, its group.
  private final int[] starts = new int[Slices.MOST_ROWS];
  private final int[] lengths = new int[Slices.MOST_ROWS];
  private final long[][] words = new long[LONGEST_GROUP_WORDS][Slices.MOST_ROWS];
  private final long[] hashes = new long[Slices.MOST_ROWS];

  /** Each slot: the group's bytes in {@link #groupWords}, and its ranks. */
  private long[] table = {};

  private byte[] tags = {};
  private int groupWords;
  private int capacity;
  private int groups;

  /** Keeps the early loads from being optimized away; Java has no prefetch. */
  @SuppressWarnings("UnusedVariable")
  private long fetched;

  RankTable(int limit, long memory) {
    this.limit = limit;
    mostWords = Math.min(memory / Long.BYTES, 1 << 28);
    rebuild(FIRST_CAPACITY, FEWEST_GROUP_WORDS);
  }

  /**
   * Gives, for each row, where its group's ranks are until the next call; or {@link #UNTRACKED}.
   */
  void findOrAdd(Batch batch, int[] places) {
    int from = batch.from();
    int to = batch.to();
    makeRoom(to - from, wordsFor(measureGroups(batch)));
    Arrays.fill(hashes, 0);
    for (int word = groupWords - 1; word >= 0; word--) {
      loadWords(batch.bytes(), from, to, word);
    }
    findHomes(from, to, places);
    guessSlots(from, to, places);
    fetch(from, to, places);
    for (int row = from; row < to; row++) {
      places[row] = search(row, places[row]);
    }
  }

  /** Returns the length of the longest group that a slot could hold. */
  private int measureGroups(Batch batch) {
    byte[] bytes = batch.bytes();
    int[] records = batch.records();
    int longest = 0;
    for (int row = batch.from(); row < batch.to(); row++) {
      int length = Records.groupLength(bytes, records[row]);
      starts[row] = Records.keyStart(bytes, records[row]);
      lengths[row] = length;
      longest = Math.max(longest, length > Long.BYTES * LONGEST_GROUP_WORDS ? 0 : length);
    }
    return longest;
  }

  private void loadWords(byte[] bytes, int from, int to, int word) {
    long[] column = words[word];
    for (int row = from; row < to; row++) {
      int skipped = Math.min(Long.BYTES * word, lengths[row]);
      column[row] = Words.prefix(bytes, starts[row] + skipped, lengths[row] - skipped);
      hashes[row] = fold(hashes[row], column[row]);
    }
  }

  /** Words are hashed last first, and zeros leave zero, so that padding makes no difference. */
  private static long fold(long hash, long word) {
    return Words.mix(hash, word ^ word >>> 32) - Words.mix(0, 0);
  }

  private static int wordsFor(int length) {
    return (length + Long.BYTES - 1) >>> 3;
  }

  private static byte tagOf(long hash) {
    return (byte) (hash | 0x80);
  }

  /** Also fetches the tags there. */
  private void findHomes(int from, int to, int[] slots) {
    long seen = 0;
    for (int row = from; row < to; row++) {
      slots[row] = Words.placeAmong(capacity, hashes[row]);
      seen += tags[slots[row]];
    }
    fetched = seen;
  }

  /** Passes over up to eight slots that hold groups with other tags. */
  private void guessSlots(int from, int to, int[] slots) {
    for (int row = from; row < to; row++) {
      long near = Words.littleEndian(tags, slots[row]);
      long same = Words.bytesBelow(near ^ Words.EACH_BYTE * (tagOf(hashes[row]) & 0xFF), 1);
      slots[row] += Long.numberOfTrailingZeros(same | (~near & Words.TOP_BITS)) >>> 3;
    }
  }

  private void fetch(int from, int to, int[] slots) {
    int slotWords = groupWords + limit;
    long seen = 0;
    for (int row = from; row < to; row++) {
      int at = slots[row] * slotWords;
      seen += table[at] + table[at + slotWords - 1];
    }
    fetched = seen;
  }

  private int search(int row, int firstSlot) {
    if (lengths[row] > Long.BYTES * groupWords) {
      return UNTRACKED;
    }
    for (int slot = firstSlot; slot < capacity + OVERFLOW; slot++) {
      int at = slot * (groupWords + limit);
      if (tags[slot] == FREE) {
        return isTooFull(groups + 1) ? UNTRACKED : addGroup(slot, row);
      } else if (holdsGroup(at, row)) {
        return at + groupWords;
      }
    }
    return UNTRACKED;
  }

  /** No group is a prefix of another, so padding with zeros makes none equal. */
  private boolean holdsGroup(int at, int row) {
    long difference = (table[at] ^ words[0][row]) | (table[at + 1] ^ words[1][row]);
    for (int word = FEWEST_GROUP_WORDS; word < groupWords; word++) {
      difference |= table[at + word] ^ words[word][row];
    }
    return difference == 0;
  }

  private int addGroup(int slot, int row) {
    groups++;
    tags[slot] = tagOf(hashes[row]);
    int at = slot * (groupWords + limit);
    for (int word = 0; word < groupWords; word++) {
      table[at++] = words[word][row];
    }
    Arrays.fill(table, at, at + limit, Long.MAX_VALUE);
    return at;
  }

  /**
   * 1 if a rank is worse than all that a group has, else 0. As a number, it needs no branch on the
   * rank.
   */
  int excludes(int ranks, long rank) {
    return ranks == UNTRACKED ? 0 : (int) Words.below(table[ranks + limit - 1], rank);
  }

  /** If {@code distinct}, an equal rank may be a repeat, which must not take up a place. */
  void admit(int ranks, long rank, boolean distinct) {
    int place = ranks + limit - 1;
    while (place > ranks && table[place - 1] > rank) {
      place--;
    }
    if (distinct && place > ranks && table[place - 1] == rank) {
      return;
    }
    for (int at = ranks + limit - 1; at > place; at--) {
      table[at] = table[at - 1];
    }
    table[place] = rank;
  }

  private boolean isTooFull(int withGroups) {
    return withGroups > capacity - capacity / 4;
  }

  /** Moves to a table with wider or more slots, as far as memory allows. */
  private void makeRoom(int moreGroups, int wordsNeeded) {
    if (wordsNeeded > groupWords && capacity <= mostSlots(wordsNeeded)) {
      rebuild(capacity, wordsNeeded);
    }
    long most = mostSlots(groupWords);
    while (isTooFull(groups + moreGroups) && most > capacity + capacity / 4) {
      rebuild((int) Math.min(most, (long) GROWTH * capacity), groupWords);
    }
  }

  private long mostSlots(int withGroupWords) {
    return mostWords / (withGroupWords + limit) - OVERFLOW;
  }

  /** A group that finds no slot is forgotten, which only lets more of its rows through. */
  private void rebuild(int newCapacity, int newGroupWords) {
    long[] old = table;
    byte[] oldTags = tags;
    int oldGroupWords = groupWords;
    capacity = newCapacity;
    groupWords = newGroupWords;
    table = new long[(capacity + OVERFLOW) * (groupWords + limit)];
    tags = new byte[capacity + OVERFLOW + Words.SLACK];
    for (int oldSlot = 0; oldSlot < oldTags.length; oldSlot++) {
      if (oldTags[oldSlot] != FREE) {
        moveIn(old, oldSlot * (oldGroupWords + limit), oldGroupWords);
      }
    }
  }

  private void moveIn(long[] old, int from, int oldGroupWords) {
    long hash = 0;
    for (int word = oldGroupWords - 1; word >= 0; word--) {
      hash = fold(hash, old[from + word]);
    }
    int slot = Words.placeAmong(capacity, hash);
    while (tags[slot] != FREE) {
      slot++;
    }
    if (slot < capacity + OVERFLOW) {
      tags[slot] = tagOf(hash);
      int at = slot * (groupWords + limit);
      System.arraycopy(old, from, table, at, oldGroupWords);
      System.arraycopy(old, from + oldGroupWords, table, at + groupWords, limit);
    }
  }
}
