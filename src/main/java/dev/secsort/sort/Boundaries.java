package dev.secsort.sort;

import dev.secsort.bytes.Words;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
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

  private Boundaries(Node root, int ranges, Scope scope) {
    this.root = root;
    this.ranges = ranges;
    this.positionMask = scope == Scope.KEY ? 0 : -1;
  }

  /** Draws at most {@code wanted} ranges from the records of a sample. */
  public static Boundaries draw(Batch sample, int wanted, Scope scope) {
    RecordBuffer sorted = new RecordBuffer();
    int[] starts = new int[sample.count()];
    for (int i = 0; i < starts.length; i++) {
      starts[i] = sample.start(i);
    }
    sorted.add(sample.bytes(), 0, sample.sink().size());
    RecordCursor cursor = sorted.sort();
    List<long[]> cuts = new ArrayList<>();
    for (long rank = 0; cursor.next(); rank++) {
      if (rank > 0 && rank * wanted / starts.length > (rank - 1) * wanted / starts.length) {
        long position = sample.position(Arrays.binarySearch(starts, cursor.at()));
        cuts.add(wordsOf(cursor.bytes(), cursor.at(), scope == Scope.KEY ? 0 : position));
      }
    }
    cuts.sort(Comparator.comparing(cut -> cut, Arrays::compare));
    return new Boundaries(Node.of(cuts, 0, cuts.size(), 0), cuts.size() + 1, scope);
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
    return remaining > 0 ? Words.prefix(bytes, at, remaining) >>> 8 : position;
  }

  public int ranges() {
    return ranges;
  }

  /** Finds the range of each record of a batch. */
  public void classify(Batch batch, int[] rangeOfRecord) {
    byte[] bytes = batch.bytes();
    for (int i = 0; i < batch.count(); i++) {
      rangeOfRecord[i] = rangeOf(bytes, batch.start(i), batch.position(i) & positionMask);
    }
  }

  private int rangeOf(byte[] bytes, int record, long position) {
    int at = Records.keyStart(bytes, record);
    int end = at + Records.keyLength(bytes, record);
    Node node = root;
    while (true) {
      long word = word(bytes, at, end - at, position);
      int slot = node.firstNotBelow(word);
      Node child = node.words[slot] == word ? node.children[slot] : null;
      if (child == null) {
        return node.cutsBelow[slot];
      }
      node = child;
      at += WORD_BYTES;
    }
  }

  /** The distinct words, at one depth, of the cuts that agree above it. */
  private static final class Node implements Serializable {
    private static final long serialVersionUID = 1;

    /** Ascending, and padded to a power of two with at least one largest value. */
    final long[] words;

    final int[] cutsBelow;
    final @Nullable Node[] children;

    private Node(int distinct, int cutsInAll) {
      int size = Math.max(1, 2 * Integer.highestOneBit(distinct));
      words = new long[size];
      cutsBelow = new int[size];
      children = new Node[size];
      Arrays.fill(words, Long.MAX_VALUE);
      Arrays.fill(cutsBelow, cutsInAll);
    }

    static Node of(List<long[]> cuts, int from, int to, int depth) {
      List<Integer> firsts = new ArrayList<>();
      for (int cut = from; cut < to; cut++) {
        if (cut == from || cuts.get(cut)[depth] != cuts.get(cut - 1)[depth]) {
          firsts.add(cut);
        }
      }
      Node node = new Node(firsts.size(), to);
      firsts.add(to);
      for (int slot = 0; slot + 1 < firsts.size(); slot++) {
        int first = firsts.get(slot);
        int end = firsts.get(slot + 1);
        node.words[slot] = cuts.get(first)[depth];
        node.cutsBelow[slot] = first;
        if (cuts.get(first).length > depth + 1) {
          node.children[slot] = of(cuts, first, end, depth + 1);
        }
      }
      return node;
    }

    /** A binary search with no branch on the data. */
    int firstNotBelow(long word) {
      int slot = 0;
      for (int step = words.length >>> 1; step > 0; step >>>= 1) {
        slot += step & (int) ((words[slot + step - 1] - word) >> 63);
      }
      return slot;
    }
  }
}
