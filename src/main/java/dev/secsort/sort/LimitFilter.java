package dev.secsort.sort;

import dev.secsort.bytes.ByteSink;
import dev.secsort.bytes.Slices;
import dev.secsort.bytes.Words;
import java.util.function.Consumer;

/**
 * Drops, before the shuffle, rows that cannot be within a {@link Limit}. It lets some through that
 * will not be, and never drops one that will.
 *
 * <p>A row's <em>rank</em> is the first eight bytes of its order key followed by its arrival
 * number. A table keeps each group's N best ranks, and a row that is worse than all of them goes.
 * Survivors are held for a while and judged again, which is what thins out input that arrives worst
 * first, as a log does for "the latest". Groups that do not fit the table pass unfiltered, and if
 * they hold most of the rows, so does everything.
 */
public final class LimitFilter {
  /** Ranks are kept sorted by insertion, which costs more than it saves for larger limits. */
  public static final int LARGEST_LIMIT = 1000;

  private static final long LONGEST_HOLD = 2L << 20;

  /** After this many rows of groups that do not fit, the filter must earn its keep. */
  private static final int TRIAL_ROWS = 128 << 10;

  private final long direction;
  private final boolean distinct;
  private final long holdBytes;
  private final Consumer<Batch> downstream;
  private final RankTable table;
  private final RowCount dropped = new RowCount();
  private final long[] hashes = new long[Slices.MOST_ROWS];
  private final long[] ranks = new long[Slices.MOST_ROWS];
  private final int[] chosen = new int[Slices.MOST_ROWS];
  private final int[] losers = new int[Slices.MOST_ROWS];

  /** Records, each after its rank. */
  private final ByteSink held = new ByteSink();

  private long arrivals;
  private long untracked;
  private long position;

  /**
   * Makes a filter that hands its survivors, in their order of arrival, to {@code downstream}.
   *
   * @param distinct rows with equal keys will count as one
   */
  public LimitFilter(Limit limit, boolean distinct, long memory, Consumer<Batch> downstream) {
    this.direction = limit.fromEnd() ? -1 : 0;
    this.distinct = distinct;
    this.holdBytes = Math.min(memory / 4, LONGEST_HOLD);
    this.downstream = downstream;
    table = new RankTable(Math.toIntExact(limit.rows()), memory);
  }

  public static boolean suits(Limit limit) {
    return limit.rows() >= 1 && limit.rows() <= LARGEST_LIMIT;
  }

  public RowCount dropped() {
    return dropped;
  }

  public void add(Batch batch) {
    position = batch.position();
    if (untracked > TRIAL_ROWS && untracked > 2 * dropped.rows()) {
      flush();
      downstream.accept(batch);
      return;
    }
    hashAndRank(batch);
    judge(batch);
    if (held.size() > holdBytes) {
      flush();
    }
  }

  private void hashAndRank(Batch batch) {
    byte[] bytes = batch.bytes();
    for (int row = batch.from(); row < batch.to(); row++) {
      int record = batch.records()[row];
      int key = Records.keyStart(bytes, record);
      int groupLength = Records.groupLength(bytes, record);
      hashes[row] = RankTable.hash(bytes, key, groupLength);
      ranks[row] = rank(bytes, key + groupLength, Records.keyLength(bytes, record) - groupLength);
    }
  }

  /** Lower is better, as a signed long. */
  private long rank(byte[] bytes, int from, int length) {
    long rank = Words.prefix(bytes, from, length);
    if (!distinct) {
      long arrival = Math.min(arrivals++, 0xFFFFFFFFL) << 32;
      rank |= arrival >>> (length << 3) & ~Words.firstBytes(length);
    }
    return rank ^ direction ^ Long.MIN_VALUE;
  }

  private void judge(Batch batch) {
    byte[] bytes = batch.bytes();
    int lost = 0;
    for (int row = batch.from(); row < batch.to(); row++) {
      int record = batch.records()[row];
      int best =
          table.findOrAdd(
              hashes[row],
              bytes,
              Records.keyStart(bytes, record),
              Records.groupLength(bytes, record));
      if (table.excludes(best, ranks[row])) {
        losers[lost++] = record;
        continue;
      }
      if (best == RankTable.UNTRACKED) {
        untracked++;
      } else {
        table.admit(best, ranks[row], distinct);
      }
      held.writeWord(ranks[row], Long.BYTES);
      held.append(bytes, record, Records.size(bytes, record));
    }
    dropped.acceptAll(bytes, losers, 0, lost);
  }

  /** Judges the held rows again, and hands on those that still stand. */
  public void flush() {
    byte[] bytes = held.bytes();
    int kept = 0;
    for (int at = 0; at < held.size(); at = Records.next(bytes, at + Long.BYTES)) {
      int record = at + Long.BYTES;
      int key = Records.keyStart(bytes, record);
      int groupLength = Records.groupLength(bytes, record);
      int best = table.findOrAdd(RankTable.hash(bytes, key, groupLength), bytes, key, groupLength);
      if (table.excludes(best, Words.bigEndian(bytes, at))) {
        dropped.accept(bytes, record);
        continue;
      }
      chosen[kept++] = record;
      if (kept == chosen.length) {
        pass(kept);
        kept = 0;
      }
    }
    pass(kept);
    held.clear();
  }

  private void pass(int count) {
    if (count > 0) {
      downstream.accept(new Batch(held.bytes(), chosen, 0, count, position));
    }
  }
}
