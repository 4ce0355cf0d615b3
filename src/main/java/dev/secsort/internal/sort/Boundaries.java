package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.Words;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the order of (key, position) into ranges that hold about as much of a sample each.
 *
 * <p>A key is taken as a string of seven-byte words, followed by its position. The cuts form a tree
 * with one level for each word, and a record descends only while it matches a cut exactly. So a
 * long shared prefix costs one comparison a word, and a hot key or a flood of ties is cut like
 * anything else.
 */
public final class Boundaries implements Serializable {
  private static final long serialVersionUID = 1;

  /** Seven, so that words are never negative and can be compared by subtraction. */
  private static final int WORD_BYTES = 7;

  /** Bounds the sample's memory and the tree's depth. Keys alike this far share a range. */
  private static final int MOST_WORDS = 128;

  /** How much of a key the ranges depend on. */
  public enum Scope {
    /** Even rows that tie are spread over ranges. */
    KEY_AND_POSITION,
    /** Equal keys meet in one range. */
    KEY
  }

  private final Node root;

  private final int ranges;
  private final long positionMask;

  /** By the range that follows a cut, the group that the cut lies within, if any. */
  private final transient Map<Integer, byte[]> cutGroups = new HashMap<>();

  /** A sampled row's words, and its group. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Cut(long[] words, byte[] group, boolean followsGroup) {
    /** Just after the group's last row, whatever that is. */
    Cut afterGroup() {
      byte[] highest = Arrays.copyOf(group, group.length + Words.SLACK);
      Arrays.fill(highest, group.length, highest.length, (byte) 0xFF);
      long[] after = new long[Math.min(words.length, (group.length + WORD_BYTES - 1) / WORD_BYTES)];
      Arrays.setAll(after, i -> word(highest, i * WORD_BYTES, WORD_BYTES, 0));
      return new Cut(after, group, true);
    }
  }

  private Boundaries(List<Cut> sampled, Scope scope) {
    List<long[]> cuts = shortened(sampled.stream().map(Cut::words).toList());
    for (int i = 0; i < cuts.size(); i++) {
      if (!sampled.get(i).followsGroup()
          && cuts.get(i).length * WORD_BYTES > sampled.get(i).group().length) {
        cutGroups.put(i + 1, sampled.get(i).group());
      }
    }
    this.root = Node.of(cuts, 0, cuts.size(), 0);
    this.ranges = cuts.size() + 1;
    this.positionMask = scope == Scope.KEY ? 0 : -1;
  }

  /** Draws at most {@code wanted} ranges. */
  public static Boundaries draw(KeySample sample, int wanted, Scope scope) {
    RecordCursor cursor = sample.sorted();
    List<Cut> cuts = new ArrayList<>();
    KeyWatch groups = new KeyWatch();
    long groupStart = 0;
    int cutsBeforeGroup = 0;
    for (long rank = 0; cursor.next(); rank++) {
      if (groups.startsGroup(cursor.bytes(), cursor.at())) {
        // A cut group needs a second step, which one of under half a range is not worth.
        if (cuts.size() > cutsBeforeGroup && 2 * (rank - groupStart) * wanted <= sample.count()) {
          cuts.set(cutsBeforeGroup, cuts.get(cutsBeforeGroup).afterGroup());
        }
        groupStart = rank;
        cutsBeforeGroup = cuts.size();
      }
      if (rank > 0 && rank * wanted / sample.count() > (rank - 1) * wanted / sample.count()) {
        long position =
            Words.bigEndian(cursor.bytes(), Records.payloadStart(cursor.bytes(), cursor.at()));
        int key = Records.keyStart(cursor.bytes(), cursor.at());
        cuts.add(
            new Cut(
                wordsOf(cursor.bytes(), cursor.at(), scope == Scope.KEY ? 0 : position),
                Arrays.copyOfRange(
                    cursor.bytes(), key, key + Records.groupLength(cursor.bytes(), cursor.at())),
                false));
      }
    }
    cuts.sort(Comparator.comparing(Cut::words, Arrays::compare));
    return new Boundaries(cuts, scope);
  }

  /** Each cut up to the word that tells it from its neighbours, which moves it by under a range. */
  private static List<long[]> shortened(List<long[]> cuts) {
    List<long[]> shorter = new ArrayList<>();
    for (int i = 0; i < cuts.size(); i++) {
      long[] cut = cuts.get(i);
      int before = i == 0 ? 0 : sharedWords(cut, cuts.get(i - 1));
      int after = i + 1 == cuts.size() ? 0 : sharedWords(cut, cuts.get(i + 1));
      shorter.add(Arrays.copyOf(cut, Math.min(cut.length, Math.max(before, after) + 1)));
    }
    return shorter;
  }

  private static int sharedWords(long[] one, long[] other) {
    int mismatch = Arrays.mismatch(one, other);
    return mismatch < 0 ? one.length : mismatch;
  }

  private static long[] wordsOf(byte[] bytes, int record, long position) {
    int start = Records.keyStart(bytes, record);
    int length = Records.keyLength(bytes, record);
    long[] words = new long[Math.min(MOST_WORDS, (length + 2 * WORD_BYTES - 1) / WORD_BYTES)];
    for (int i = 0; i < words.length; i++) {
      words[i] = word(bytes, start + i * WORD_BYTES, length - i * WORD_BYTES, position);
    }
    return words;
  }

  private static long word(byte[] bytes, int at, int remaining, long position) {
    return remaining > 0 ? Words.shortPrefix(bytes, at, remaining) >>> 8 : position;
  }

  public int ranges() {
    return ranges;
  }

  /**
   * The only group that can have rows both in a range and before it, if any can. This is known only
   * in the process that drew the boundaries.
   */
  public byte @Nullable [] groupCutBefore(int range) {
    return cutGroups.get(range);
  }

  /** Finds the range of each row of a batch. */
  public void classify(Batch batch, int[] rangeOfRow) {
    byte[] bytes = batch.bytes();
    int[] records = batch.records();
    long position = batch.position() & positionMask;
    for (int row = batch.from(); row < batch.to(); row++) {
      int record = records[row];
      rangeOfRow[row] =
          rangeOf(
              bytes,
              Records.keyStart(bytes, record),
              Records.payloadStart(bytes, record),
              position);
    }
  }

  private int rangeOf(byte[] bytes, int from, int end, long position) {
    int at = from;
    Node node = root;
    while (true) {
      // Words that all of a node's cuts share are passed in one tight loop.
      for (long shared : node.shared) {
        long word = word(bytes, at, end - at, position);
        if (word != shared) {
          return word < shared ? node.cutsBelow[0] : node.cutsBelow[node.cutsBelow.length - 1];
        }
        at += WORD_BYTES;
      }
      long word = word(bytes, at, end - at, position);
      int slot = word == node.hotWord ? node.hotSlot : node.words.firstNotBelow(word);
      Node child = node.children[slot];
      if (child == null || node.words.get(slot) != word) {
        return node.cutsBelow[slot];
      }
      node = child;
      at += WORD_BYTES;
    }
  }

  /**
   * The cuts that agree above some depth.
   *
   * @param shared what they all have next, before the word that tells them apart or is their last
   * @param words their distinct words after that
   * @param children for each of those words, its cuts if they go on
   * @param hotWord one that most of them have, which needs no search; or else -1
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Node(
      long[] shared,
      WordIndex words,
      int[] cutsBelow,
      @Nullable Node[] children,
      long hotWord,
      int hotSlot)
      implements Serializable {

    static Node of(List<long[]> cuts, int from, int to, int top) {
      long[] lowest = from < to ? cuts.get(from) : new long[0];
      int depth = top;
      while (depth + 1 < lowest.length && lowest[depth] == cuts.get(to - 1)[depth]) {
        depth++;
      }
      int[] firsts = new int[to - from + 1];
      long[] words = new long[to - from];
      int distinct = 0;
      for (int cut = from; cut < to; cut++) {
        if (cut == from || cuts.get(cut)[depth] != words[distinct - 1]) {
          words[distinct] = cuts.get(cut)[depth];
          firsts[distinct++] = cut;
        }
      }
      firsts[distinct] = to;
      @Nullable Node[] children = new Node[distinct + 1];
      int hotSlot = -1;
      for (int slot = 0; slot < distinct; slot++) {
        if (firsts[slot + 1] - firsts[slot] > (to - from) * 3 / 4) {
          hotSlot = slot;
        }
        if (cuts.get(firsts[slot]).length > depth + 1) {
          children[slot] = of(cuts, firsts[slot], firsts[slot + 1], depth + 1);
        }
      }
      return new Node(
          Arrays.copyOfRange(lowest, top, depth),
          new WordIndex(Arrays.copyOf(words, distinct)),
          Arrays.copyOf(firsts, distinct + 1),
          children,
          hotSlot < 0 ? -1 : words[hotSlot],
          hotSlot);
    }
  }
}
