package dev.secsort.sort;

import dev.secsort.bytes.Words;
import java.util.Arrays;

/** A hash table of groups, each with its few best ranks in ascending order. Its size is bounded. */
final class RankTable {
  /** Stands for the ranks of a group that there is no room for. */
  static final int UNTRACKED = -1;

  private static final int LONGEST_GROUP_WORDS = 16;
  private static final int FIRST_CAPACITY = 8;

  /** A larger table misses the caches so often that it costs more than sorting the rows. */
  private static final int MOST_SLOTS = 64 << 10;

  private final int limit;
  private final long mostWords;

  /** Each slot: the group's hash, its bytes in {@link #groupWords}, and its ranks. */
  private long[] table;

  private int groupWords = 1;
  private int slotWords;
  private int capacity = FIRST_CAPACITY;
  private int groups;

  RankTable(int limit, long memory) {
    this.limit = limit;
    mostWords = Math.min(memory / Long.BYTES, 1 << 28);
    slotWords = 1 + groupWords + limit;
    table = new long[capacity * slotWords];
  }

  /** Never zero, which marks a free slot. */
  static long hash(byte[] bytes, int from, int length) {
    long hash = Words.mix(length, Words.prefix(bytes, from, length));
    hash = Words.mix(hash, Words.prefix(bytes, from + 8, Math.max(length - 8, 0)));
    return (length > 16 ? Words.mix(hash, Words.hash(bytes, from + 16, length - 16)) : hash) | 1;
  }

  private int home(long hash) {
    return (int) (((hash >>> 32) * capacity) >>> 32);
  }

  /** Where a group's ranks are, until the next call; or {@link #UNTRACKED}. */
  int findOrAdd(long hash, byte[] bytes, int from, int length) {
    if (length > 8 * groupWords && !rebuild(capacity, (length + 7) >>> 3)) {
      return UNTRACKED;
    }
    for (int slot = home(hash); ; slot = slot + 1 == capacity ? 0 : slot + 1) {
      int at = slot * slotWords;
      if (table[at] == hash && holdsGroup(at + 1, bytes, from, length)) {
        return at + 1 + groupWords;
      } else if (table[at] == 0) {
        return addGroup(at, hash, bytes, from, length);
      }
    }
  }

  /** Whether a rank is worse than all that a group has. */
  boolean excludes(int ranks, long rank) {
    return ranks != UNTRACKED && rank > table[ranks + limit - 1];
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

  private boolean holdsGroup(int at, byte[] bytes, int from, int length) {
    long difference = 0;
    for (int word = 0; word < groupWords; word++) {
      difference |= table[at + word] ^ groupWord(bytes, from, length, word);
    }
    return difference == 0;
  }

  private static long groupWord(byte[] bytes, int from, int length, int word) {
    int skipped = Math.min(8 * word, length);
    return Words.prefix(bytes, from + skipped, length - skipped);
  }

  private int addGroup(int at, long hash, byte[] bytes, int from, int length) {
    if (groups >= capacity / 2) {
      long most = Math.min(MOST_SLOTS, mostWords / slotWords);
      int larger = (int) (8L * capacity > most ? most : 4L * capacity);
      boolean grew = larger > capacity + capacity / 4 && rebuild(larger, groupWords);
      return grew ? findOrAdd(hash, bytes, from, length) : UNTRACKED;
    }
    groups++;
    table[at] = hash;
    for (int word = 0; word < groupWords; word++) {
      table[at + 1 + word] = groupWord(bytes, from, length, word);
    }
    int ranks = at + 1 + groupWords;
    Arrays.fill(table, ranks, ranks + limit, Long.MAX_VALUE);
    return ranks;
  }

  /** Moves to a table with more or wider slots, if memory allows. */
  private boolean rebuild(int newCapacity, int newGroupWords) {
    long words = (long) newCapacity * (1 + newGroupWords + limit);
    if (newGroupWords > LONGEST_GROUP_WORDS || words > mostWords) {
      return false;
    }
    long[] old = table;
    int oldHead = 1 + groupWords;
    table = new long[(int) words];
    capacity = newCapacity;
    groupWords = newGroupWords;
    slotWords = 1 + groupWords + limit;
    for (int from = 0; from < old.length; from += oldHead + limit) {
      if (old[from] != 0) {
        int slot = home(old[from]);
        while (table[slot * slotWords] != 0) {
          slot = slot + 1 == capacity ? 0 : slot + 1;
        }
        System.arraycopy(old, from, table, slot * slotWords, oldHead);
        System.arraycopy(old, from + oldHead, table, (slot + 1) * slotWords - limit, limit);
      }
    }
    return true;
  }
}
