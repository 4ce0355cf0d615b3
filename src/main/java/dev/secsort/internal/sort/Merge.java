package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.Words;
import java.util.List;

/** Merges sorted runs through a loser tree. Among equal keys, the earlier run goes first. */
final class Merge implements RecordCursor {
  /** Above every key's first word, which has its top bit shifted out of the way. */
  private static final long EXHAUSTED = -1;

  private final RecordCursor[] runs;
  private final long[] firstWords;

  /** The run that lost at each inner node. Leaves are numbered from {@code runs.length}. */
  private final int[] losers;

  private int winner = -1;

  Merge(List<RecordCursor> sortedRuns) {
    runs = sortedRuns.toArray(new RecordCursor[0]);
    firstWords = new long[runs.length];
    losers = new int[runs.length];
  }

  @Override
  public boolean next() {
    if (winner < 0) {
      winner = playBelow(1);
    } else {
      advance(winner);
      for (int node = (winner + runs.length) >>> 1; node > 0; node >>>= 1) {
        winner = play(node, winner, losers[node]);
      }
    }
    return firstWords[winner] != EXHAUSTED;
  }

  private int playBelow(int node) {
    if (node >= runs.length) {
      advance(node - runs.length);
      return node - runs.length;
    }
    return play(node, playBelow(2 * node), playBelow(2 * node + 1));
  }

  private int play(int node, int one, int other) {
    boolean oneWins = precedes(one, other);
    losers[node] = oneWins ? other : one;
    return oneWins ? one : other;
  }

  private void advance(int run) {
    RecordCursor cursor = runs[run];
    if (!cursor.next()) {
      firstWords[run] = EXHAUSTED;
      return;
    }
    byte[] bytes = cursor.bytes();
    int keyStart = Records.keyStart(bytes, cursor.at());
    firstWords[run] = Words.prefix(bytes, keyStart, Records.keyLength(bytes, cursor.at())) >>> 1;
  }

  private boolean precedes(int one, int other) {
    int order = Long.compareUnsigned(firstWords[one], firstWords[other]);
    if (order == 0 && firstWords[one] != EXHAUSTED) {
      order =
          Records.compareKeys(
              runs[one].bytes(), runs[one].at(), runs[other].bytes(), runs[other].at());
    }
    return order < 0 || (order == 0 && one < other);
  }

  @Override
  public byte[] bytes() {
    return runs[winner].bytes();
  }

  @Override
  public int at() {
    return runs[winner].at();
  }
}
