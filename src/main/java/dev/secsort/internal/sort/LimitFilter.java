package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import java.util.function.Consumer;

/**
 * Drops, before the shuffle, rows that cannot be within a {@link Limit}. It lets some through that
 * will not be, and never drops one that will.
 *
 * <p>A row's <em>rank</em> is the first eight bytes of its order key followed by its arrival
 * number. A table keeps each group's N best ranks, and a row that is worse than all of them goes.
 * While it pays, survivors are held for a time and judged again, which is what thins out input that
 * arrives worst first, as a log does for "the latest". Groups that do not fit the table pass
 * unfiltered, and if they hold most of the rows, so does everything.
 */
public final class LimitFilter implements PreShuffleFilter {
  /** Ranks are kept sorted by insertion, which costs more than it saves for larger limits. */
  public static final int LARGEST_LIMIT = 1000;

  private static final long LONGEST_HOLD = 2L << 20;

  /** When judging again drops under an eighth, the rows of this many holds pass straight on. */
  private static final int HOLDS_TO_SKIP = 16;

  /** After this many rows of groups that do not fit, the filter must earn its keep. */
  private static final int TRIAL_ROWS = 128 << 10;

  /** What rows with equal keys are to the limit. */
  public enum EqualKeys {
    /** Each takes a place, the earlier ones first. */
    IN_TURN,

    /** Each takes a place, and all are kept if one is. */
    ALL_KEPT,

    /** They are repeats, which take one place. */
    REPEATS
  }

  private final long direction;
  private final boolean ranksByArrival;
  private final boolean distinct;
  private final long holdBytes;
  private final Consumer<Batch> downstream;
  private final RankTable table;
  private final RowCount dropped = new RowCount();
  private final int[] places = new int[Slices.MOST_ROWS];
  private final long[] ranks = new long[Slices.MOST_ROWS];
  private final int[] chosen = new int[Slices.MOST_ROWS];
  private final int[] losers = new int[Slices.MOST_ROWS];

  /** Records, each after its rank. */
  private final ByteSink held = new ByteSink();

  private long arrivals;
  private long untracked;
  private long rowsToSkip;
  private long position;

  /** Makes a filter that hands its survivors, in their order of arrival, to {@code downstream}. */
  public LimitFilter(Limit limit, EqualKeys equalKeys, long memory, Consumer<Batch> downstream) {
    this.direction = limit.fromEnd() ? -1 : 0;
    ranksByArrival = equalKeys == EqualKeys.IN_TURN;
    distinct = equalKeys == EqualKeys.REPEATS;
    this.holdBytes = Math.min(memory / 4, LONGEST_HOLD);
    this.downstream = downstream;
    table = new RankTable(Math.toIntExact(limit.rows()), memory);
  }

  public static boolean suits(Limit limit) {
    return limit.rows() >= 1 && limit.rows() <= LARGEST_LIMIT;
  }

  @Override
  public RowCount dropped() {
    return dropped;
  }

  @Override
  public void add(Batch batch) {
    position = batch.position();
    if (untracked > TRIAL_ROWS && untracked > 2 * dropped.rows()) {
      flush();
      downstream.accept(batch);
      return;
    }
    table.findOrAdd(batch, places);
    rankAll(batch);
    int survivors = judge(batch);
    admit(survivors);
    holdOrPass(batch.bytes(), survivors);
    if (held.size() > holdBytes) {
      flush();
    }
  }

  private void rankAll(Batch batch) {
    byte[] bytes = batch.bytes();
    for (int row = batch.from(); row < batch.to(); row++) {
      int record = batch.records()[row];
      int orderKey = Records.keyStart(bytes, record) + Records.groupLength(bytes, record);
      ranks[row] = rank(bytes, orderKey, Records.payloadStart(bytes, record) - orderKey);
    }
  }

  /** Lower is better. The last bit is left out, so that no rank is negative. */
  private long rank(byte[] bytes, int from, int length) {
    long rank = Words.prefix(bytes, from, length);
    if (ranksByArrival) {
      long arrival = Math.min(arrivals++, 0xFFFFFFFFL) << 32;
      rank |= arrival >>> (length << 3) & ~Words.firstBytes(length);
    }
    return (rank ^ direction) >>> 1;
  }

  /**
   * Returns how many survive. Their records, ranks and places then come first in those arrays. Each
   * only moves forward, so the batch may be made of {@link #chosen} itself.
   */
  private int judge(Batch batch) {
    int[] records = batch.records();
    int kept = 0;
    int lost = 0;
    for (int row = batch.from(); row < batch.to(); row++) {
      int loses = table.excludes(places[row], ranks[row]);
      losers[lost] = records[row];
      chosen[kept] = records[row];
      ranks[kept] = ranks[row];
      places[kept] = places[row];
      lost += loses;
      kept += 1 - loses;
    }
    dropped.acceptAll(batch.bytes(), losers, 0, lost);
    return kept;
  }

  private void admit(int survivors) {
    for (int i = 0; i < survivors; i++) {
      if (places[i] == RankTable.UNTRACKED) {
        untracked++;
      } else if (table.excludes(places[i], ranks[i]) == 0) {
        table.admit(places[i], ranks[i], distinct);
      }
    }
  }

  private void holdOrPass(byte[] bytes, int survivors) {
    if (rowsToSkip > 0) {
      rowsToSkip -= survivors;
      pass(bytes, survivors);
      return;
    }
    for (int i = 0; i < survivors; i++) {
      held.writeWord(ranks[i], Long.BYTES);
      held.append(bytes, chosen[i], Records.size(bytes, chosen[i]));
    }
  }

  /** Judges the held rows again, and hands on those that still stand. */
  @Override
  public void flush() {
    byte[] bytes = held.bytes();
    long judged = 0;
    long droppedBefore = dropped.rows();
    for (int at = 0; at < held.size(); ) {
      int count = 0;
      for (; count < chosen.length && at < held.size(); count++) {
        ranks[count] = Words.bigEndian(bytes, at);
        chosen[count] = at + Long.BYTES;
        at = Records.next(bytes, chosen[count]);
      }
      Batch batch = new Batch(bytes, chosen, 0, count, position);
      table.findOrAdd(batch, places);
      pass(bytes, judge(batch));
      judged += count;
    }
    held.clear();
    rowsToSkip = 8 * (dropped.rows() - droppedBefore) < judged ? HOLDS_TO_SKIP * judged : 0;
  }

  private void pass(byte[] bytes, int count) {
    if (count > 0) {
      downstream.accept(new Batch(bytes, chosen, 0, count, position));
    }
  }
}
