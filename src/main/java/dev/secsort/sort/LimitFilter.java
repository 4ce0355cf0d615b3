package dev.secsort.sort;

import org.jspecify.annotations.Nullable;

import dev.secsort.bytes.ByteSink;
import java.util.function.Consumer;
import dev.secsort.bytes.Slices;
import dev.secsort.bytes.Words;

/**
 * Drops, before the shuffle, rows that cannot be within a {@link Limit}. It lets some through that
 * will not be, and never drops one that will.
 *
 * <p>A row's <em>rank</em> is the first eight bytes of its order key followed by its arrival number.
 * A table keeps each group's N best ranks, and a row that is worse than all of them goes. While
 * groups are few, survivors are held for a while and judged again, which is what thins out input
 * that arrives worst first, as a log does for "the latest". Groups that do not fit the table pass
 * unfiltered.
 */
public final class LimitFilter {
  /** Ranks are kept sorted by insertion, which costs more than it saves for larger limits. */
  public static final int LARGEST_LIMIT = 1000;

  private static final long LONGEST_HOLD = 2L << 20;

  /** With more groups than a hold has rows, few groups' ranks would move during it. */
  private static final int MOST_GROUPS_TO_HOLD = 32 << 10;

  private final long direction;
  private final boolean distinct;
  private final long holdBytes;
  private final Consumer<Batch> downstream;
  private final RankTable table;
  private final RowCount dropped = new RowCount();
  private final long[] hashes = new long[Slices.MOST_ROWS];
  private final long[] ranks = new long[Slices.MOST_ROWS];
  private final Selection kept = new Selection();
  private final Selection lost = new Selection();

  /** Records, each after its rank. */
  private final ByteSink held = new ByteSink();

  private long arrivals;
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

  public static boolean suits(@Nullable Limit limit) { return limit != null && limit.rows() >= 1 && limit.rows() <= LARGEST_LIMIT;
  }

  public RowCount dropped() {
    return dropped;
  }

  public void add(Batch batch) {
    position = batch.position();
    boolean holds = table.groups() <= MOST_GROUPS_TO_HOLD;
    if (!holds || held.size() > holdBytes) {
      flush();
    }
    hashAndRank(batch);
    table.fetchAhead(hashes, batch.from(), batch.to());
    judge(batch, holds);
    dropped.add(new Slices(batch.payloads().bytes(), lost.payloads, 0), 0, lost.count);
    lost.count = 0;
    pass(batch.keys().bytes(), batch.payloads().bytes());
  }

  private void hashAndRank(Batch batch) {
    Slices keys = batch.keys();
    for (int row = batch.from(); row < batch.to(); row++) {
      int groupLength = batch.groups().length(row);
      hashes[row] = RankTable.hash(keys.bytes(), keys.from(row), groupLength);
      ranks[row] = rank(keys.bytes(), keys.from(row) + groupLength, keys.length(row) - groupLength);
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

  private void judge(Batch batch, boolean holds) {
    Slices keys = batch.keys();
    Slices payloads = batch.payloads();
    for (int row = batch.from(); row < batch.to(); row++) {
      int groupLength = batch.groups().length(row);
      int best = table.findOrAdd(hashes[row], keys.bytes(), keys.from(row), groupLength);
      if (table.excludes(best, ranks[row])) {
        lost.payloads[lost.count++] = Slices.span(payloads.from(row), payloads.to(row));
        continue;
      }
      if (best != RankTable.UNTRACKED) {
        table.admit(best, ranks[row], distinct);
      }
      if (holds) {
        held.writeWord(ranks[row], Long.BYTES);
        batch.writeRecord(row, held);
      } else {
        kept.add(keys.from(row), groupLength, keys.to(row), payloads.from(row), payloads.to(row));
      }
    }
  }

  /** Judges the held rows again, and hands on those that still stand. */
  public void flush() {
    byte[] bytes = held.bytes();
    for (int at = 0; at < held.size(); at = Records.next(bytes, at + Long.BYTES)) {
      int record = at + Long.BYTES;
      int key = Records.keyStart(bytes, record);
      int groupLength = Records.groupLength(bytes, record);
      int best = table.findOrAdd(RankTable.hash(bytes, key, groupLength), bytes, key, groupLength);
      if (table.excludes(best, Words.bigEndian(bytes, at))) {
        dropped.accept(bytes, record);
        continue;
      }
      int payload = Records.payloadStart(bytes, record);
      kept.add(key, groupLength, payload, payload, Records.next(bytes, record));
      if (kept.count == Slices.MOST_ROWS) {
        pass(bytes, bytes);
      }
    }
    pass(bytes, bytes);
    held.clear();
  }

  private void pass(byte[] keys, byte[] payloads) {
    if (kept.count > 0) {
      downstream.accept(
          new Batch(
              new Slices(keys, kept.keys, 0),
              new Slices(keys, kept.groups, 0),
              new Slices(payloads, kept.payloads, 0),
              0,
              kept.count,
              position));
      kept.count = 0;
    }
  }

  /** The spans of some rows. */
  private static final class Selection {
    final long[] keys = new long[Slices.MOST_ROWS];
    final long[] groups = new long[Slices.MOST_ROWS];
    final long[] payloads = new long[Slices.MOST_ROWS];
    int count;

    void add(int key, int groupLength, int keyEnd, int payload, int payloadEnd) {
      keys[count] = Slices.span(key, keyEnd);
      groups[count] = Slices.span(key, key + groupLength);
      payloads[count++] = Slices.span(payload, payloadEnd);
    }
  }
}
