package dev.secsort.sort;

import dev.secsort.bytes.Slices;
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

  /** Draws at most {@code wanted} ranges. */
  public static Boundaries draw(KeySample sample, int wanted, Scope scope) {
    RecordCursor cursor = sample.sorted();
    List<long[]> cuts = new ArrayList<>();
    for (long rank = 0; cursor.next(); rank++) {
      if (rank > 0 && rank * wanted / sample.count() > (rank - 1) * wanted / sample.count()) {
        long position =
            Words.bigEndian(cursor.bytes(), Records.payloadStart(cursor.bytes(), cursor.at()));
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
    return remaining > 0 ? Words.shortPrefix(bytes, at, remaining) >>> 8 : position;
  }

  public int ranges() {
    return ranges;
  }

  /** Finds the range of each row of a batch. */
  public void classify(Batch batch, int[] rangeOfRow) {
    Slices keys = batch.keys();
    long position = batch.position() & positionMask;
    for (int row = batch.from(); row < batch.to(); row++) {
      rangeOfRow[row] = rangeOf(keys.bytes(), keys.from(row), keys.to(row), position);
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

    /** Enough that few cells hold more than one word, and few enough to stay in cache. */
    private static final int CELLS_A_WORD = 16;

    /** What all these cuts have before the word that tells them apart, or before their last. */
    final long[] shared;

    /** Ascending, and padded with largest values as far as a search can reach. */
    final long[] words;

    final int[] cutsBelow;
    final @Nullable Node[] children;

    /** The span of the words is cut into equal cells. Each gives the first word not below it. */
    private int[] cells = {0};

    private int cellBits;
    private long lastCell;
    private int firstStep;

    private Node(long[] shared, int distinct, int cutsInAll) {
      this.shared = shared;
      words = new long[3 * distinct + 1];
      cutsBelow = new int[distinct + 1];
      children = new Node[distinct + 1];
      Arrays.fill(words, Long.MAX_VALUE);
      Arrays.fill(cutsBelow, cutsInAll);
    }

    static Node of(List<long[]> cuts, int from, int to, int top) {
      long[] lowest = from < to ? cuts.get(from) : new long[0];
      int depth = top;
      while (depth + 1 < lowest.length && lowest[depth] == cuts.get(to - 1)[depth]) {
        depth++;
      }
      List<Integer> firsts = new ArrayList<>();
      for (int cut = from; cut < to; cut++) {
        if (cut == from || cuts.get(cut)[depth] != cuts.get(cut - 1)[depth]) {
          firsts.add(cut);
        }
      }
      Node node = new Node(Arrays.copyOfRange(lowest, top, depth), firsts.size(), to);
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
      if (from < to) {
        node.index(firsts.size() - 1);
      }
      return node;
    }

    private void index(int distinct) {
      long span = words[distinct - 1] - words[0];
      while (span >>> cellBits >= (long) CELLS_A_WORD * distinct) {
        cellBits++;
      }
      lastCell = span >>> cellBits;
      cells = new int[(int) lastCell + 1];
      int slot = 0;
      for (int cell = 0; cell < cells.length; cell++) {
        cells[cell] = slot;
        while (slot < distinct && (words[slot] - words[0]) >>> cellBits == cell) {
          slot++;
        }
        firstStep = Math.max(firstStep, Integer.highestOneBit(slot - cells[cell]));
      }
    }

    /** A look-up of the cell, and then a binary search in it, with no branch on the data. */
    int firstNotBelow(long word) {
      long cell = (word - words[0]) >> cellBits;
      cell &= ~(cell >> 63);
      cell += (lastCell - cell) & ((lastCell - cell) >> 63);
      int slot = cells[(int) cell];
      for (int step = firstStep; step > 0; step >>>= 1) {
        slot += step & (int) ((words[slot + step - 1] - word) >> 63);
      }
      return slot;
    }
  }
}
