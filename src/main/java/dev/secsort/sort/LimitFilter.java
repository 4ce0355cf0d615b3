package dev.secsort.sort;

import dev.secsort.bytes.Words;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Drops, before the shuffle, records that cannot be within a {@link Limit}. It lets some through
 * that will not be, and never drops one that will.
 *
 * <p>A record's <em>rank</em> is the first eight bytes of its order key followed by its arrival
 * number. A hash table keeps each group's N best ranks, and a record that is worse than all of them
 * goes. Survivors are held for a while and judged again, which is what thins out input that arrives
 * worst first, as a log does for "the latest". Groups that do not fit the table pass unfiltered.
 */
public final class LimitFilter {
  /** Ranks are kept sorted by insertion, which costs more than it saves for larger limits. */
  public static final int LARGEST_LIMIT = 1000;

  private static final int LONGEST_GROUP_WORDS = 16;
  private static final int FIRST_CAPACITY = 64;
  private static final long LONGEST_HOLD = 2L << 20;
  private static final long WORST = Long.MAX_VALUE;
  private static final int UNTRACKED = -1;

  private final int limit;
  private final long direction;
  private final boolean distinct;
  private final long mostTableWords;
  private final long holdBytes;
  private final Consumer<Batch> downstream;

  private final RowCount dropped = new RowCount();
  private final Batch held = new Batch();
  private final Batch passed = new Batch();
  private long[] heldRanks = new long[256];
  private long[] hashes = new long[256];

  /** Each slot: the group's hash (never zero), its bytes in {@link #groupWords}, its ranks. */
  private long[] table;

  private int groupWords = 1;
  private int capacity = FIRST_CAPACITY;
  private int groups;
  private long arrivals;

  /**
   * Makes a filter that hands its survivors, in their order of arrival, to {@code downstream}.
   *
   * @param distinct records with equal keys will count as one
   */
  public LimitFilter(Limit limit, boolean distinct, long memory, Consumer<Batch> downstream) {
    this.limit = Math.toIntExact(limit.rows());
    this.direction = limit.fromEnd() ? -1 : 0;
    this.distinct = distinct;
    this.mostTableWords = Math.min(memory / Long.BYTES, 1 << 28);
    this.holdBytes = Math.min(memory / 4, LONGEST_HOLD);
    this.downstream = downstream;
    table = new long[capacity * slotWords()];
  }

  public static boolean suits(Limit limit) {
    return limit.rows() >= 1 && limit.rows() <= LARGEST_LIMIT;
  }

  public RowCount dropped() {
    return dropped;
  }

  public void add(Batch batch) {
    byte[] bytes = batch.bytes();
    if (hashes.length < batch.count()) {
      hashes = new long[batch.count()];
    }
    for (int i = 0; i < batch.count(); i++) {
      hashes[i] = hash(bytes, batch.start(i));
    }
    touchSlots(batch.count());
    for (int i = 0; i < batch.count(); i++) {
      int record = batch.start(i);
      int ranks = findOrAdd(hashes[i], bytes, record);
      long rank = rank(bytes, record);
      if (ranks != UNTRACKED && rank > table[ranks + limit - 1]) {
        dropped.accept(bytes, record);
      } else {
        hold(batch, i, ranks, rank);
      }
    }
    if (held.footprint() > holdBytes) {
      flush();
    }
  }

  /** Starts all of a batch's cache misses at once; Java has no prefetch. */
  private void touchSlots(int count) {
    long seen = 0;
    for (int i = 0; i < count; i++) {
      seen |= table[home(hashes[i]) * slotWords()];
    }
    arrivals += seen == 2 ? 1 : 0; // Keeps the loads alive. Hashes are odd, so it adds nothing.
  }

  private void hold(Batch batch, int index, int ranks, long rank) {
    if (ranks != UNTRACKED) {
      admit(ranks, rank);
    }
    if (held.count() == heldRanks.length) {
      heldRanks = Arrays.copyOf(heldRanks, 2 * heldRanks.length);
    }
    heldRanks[held.count()] = ranks == UNTRACKED ? Long.MIN_VALUE : rank;
    held.addFrom(batch, index);
  }

  /** Judges the held records again, and hands on those that still stand. */
  public void flush() {
    byte[] bytes = held.bytes();
    // With more groups than records held, few groups' ranks have moved since.
    boolean worthJudging = groups < held.count();
    for (int i = 0; i < held.count(); i++) {
      int record = held.start(i);
      int ranks = worthJudging ? findOrAdd(hash(bytes, record), bytes, record) : UNTRACKED;
      if (ranks != UNTRACKED && heldRanks[i] > table[ranks + limit - 1]) {
        dropped.accept(bytes, record);
      } else {
        passed.addFrom(held, i);
        if (passed.isFull()) {
          pass();
        }
      }
    }
    pass();
    held.clear();
  }

  private void pass() {
    downstream.accept(passed);
    passed.clear();
  }

  /** Lower is better, as a signed long. */
  private long rank(byte[] bytes, int record) {
    int groupLength = Records.groupLength(bytes, record);
    int orderLength = Records.keyLength(bytes, record) - groupLength;
    long rank = Words.prefix(bytes, Records.keyStart(bytes, record) + groupLength, orderLength);
    if (!distinct) {
      long arrival = Math.min(arrivals++, 0xFFFFFFFFL) << 32;
      rank |= arrival >>> (orderLength << 3) & ~Words.firstBytes(orderLength);
    }
    return rank ^ direction ^ Long.MIN_VALUE;
  }

  private void admit(int ranks, long rank) {
    int place = ranks + limit - 1;
    while (place > ranks && table[place - 1] > rank) {
      place--;
    }
    // An equal rank may be a repeat, which would not take up a place.
    if (distinct && place > ranks && table[place - 1] == rank) {
      return;
    }
    for (int at = ranks + limit - 1; at > place; at--) {
      table[at] = table[at - 1];
    }
    table[place] = rank;
  }

  private static long hash(byte[] bytes, int record) {
    return Words.hash(bytes, Records.keyStart(bytes, record), Records.groupLength(bytes, record))
        | 1;
  }

  private int slotWords() {
    return 1 + groupWords + limit;
  }

  private int home(long hash) {
    return (int) ((hash >>> 32) * capacity >>> 32);
  }

  /** Where the ranks of the record's group are, or {@link #UNTRACKED}. */
  private int findOrAdd(long hash, byte[] bytes, int record) {
    int from = Records.keyStart(bytes, record);
    int length = Records.groupLength(bytes, record);
    if (length > 8 * groupWords && !rebuild(capacity, (length + 7) >>> 3)) {
      return UNTRACKED;
    }
    for (int slot = home(hash); ; slot = slot + 1 == capacity ? 0 : slot + 1) {
      int at = slot * slotWords();
      if (table[at] == hash && holdsGroup(at + 1, bytes, from, length)) {
        return at + 1 + groupWords;
      } else if (table[at] == 0) {
        return addGroup(at, hash, bytes, record);
      }
    }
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

  private int addGroup(int at, long hash, byte[] bytes, int record) {
    if (groups >= capacity - capacity / 4) {
      int larger = (int) Math.min(4L * capacity, mostTableWords / slotWords());
      boolean grew = larger > capacity + capacity / 4 && rebuild(larger, groupWords);
      return grew ? findOrAdd(hash, bytes, record) : UNTRACKED;
    }
    groups++;
    table[at] = hash;
    int from = Records.keyStart(bytes, record);
    for (int word = 0; word < groupWords; word++) {
      table[at + 1 + word] = groupWord(bytes, from, Records.groupLength(bytes, record), word);
    }
    int ranks = at + 1 + groupWords;
    Arrays.fill(table, ranks, ranks + limit, WORST);
    return ranks;
  }

  /** Moves to a table with more or wider slots, if memory allows. */
  private boolean rebuild(int newCapacity, int newGroupWords) {
    long words = (long) newCapacity * (1 + newGroupWords + limit);
    if (newGroupWords > LONGEST_GROUP_WORDS || words > mostTableWords) {
      return false;
    }
    long[] old = table;
    int oldHead = 1 + groupWords;
    table = new long[(int) words];
    capacity = newCapacity;
    groupWords = newGroupWords;
    for (int from = 0; from < old.length; from += oldHead + limit) {
      if (old[from] != 0) {
        int slot = home(old[from]);
        while (table[slot * slotWords()] != 0) {
          slot = slot + 1 == capacity ? 0 : slot + 1;
        }
        System.arraycopy(old, from, table, slot * slotWords(), oldHead);
        System.arraycopy(old, from + oldHead, table, (slot + 1) * slotWords() - limit, limit);
      }
    }
    return true;
  }
}
