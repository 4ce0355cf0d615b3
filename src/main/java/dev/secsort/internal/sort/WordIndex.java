package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.Words;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Searches ascending, distinct, non-negative words in a few steps that do not wait on each other.
 *
 * <p>The span of the words is cut into equal cells, and a cell that holds more than a few is cut
 * again. So a search finds its cell by arithmetic, and then counts the lesser words there.
 */
final class WordIndex implements Serializable {
  private static final long serialVersionUID = 1;

  /** Enough that few cells are crowded, and few enough to stay in cache. */
  private static final int CELLS_A_WORD = 16;

  private static final int MOST_IN_A_CELL = 3;

  /** Padded with largest values as far as a search can reach. */
  private final long[] words;

  private final Grid top;

  WordIndex(long[] ascending) {
    words = Arrays.copyOf(ascending, ascending.length + MOST_IN_A_CELL);
    Arrays.fill(words, ascending.length, words.length, Long.MAX_VALUE);
    top = new Grid(words, 0, ascending.length);
  }

  long get(int slot) {
    return words[slot];
  }

  int firstNotBelow(long word) {
    Grid grid = top;
    int first = grid.lookUp(word);
    while (first < 0) {
      grid = grid.finer[~first];
      first = grid.lookUp(word);
    }
    long[] all = words;
    return first
        + (int)
            (Words.below(all[first], word)
                + Words.below(all[first + 1], word)
                + Words.below(all[first + 2], word));
  }

  private static final class Grid implements Serializable {
    private static final long serialVersionUID = 1;

    final long least;
    final int cellBits;

    /** Each cell's first word, or else, inverted, the place of its grid in {@link #finer}. */
    final int[] cells;

    final Grid[] finer;

    Grid(long[] words, int from, int to) {
      least = words[from];
      long span = words[Math.max(from, to - 1)] - least;
      cellBits = 64 - Long.numberOfLeadingZeros(span / (CELLS_A_WORD * (to - from + 1L)));
      cells = new int[(int) (span >>> cellBits) + 1];
      List<Grid> grids = new ArrayList<>();
      int next = from;
      for (int cell = 0; cell < cells.length; cell++) {
        int first = next;
        while (next < to && (words[next] - least) >>> cellBits == cell) {
          next++;
        }
        cells[cell] = next - first <= MOST_IN_A_CELL ? first : ~grids.size();
        if (cells[cell] < 0) {
          grids.add(new Grid(words, first, next));
        }
      }
      finer = grids.toArray(new Grid[0]);
    }

    /** A word outside the span counts as in the cell at that end. */
    int lookUp(long word) {
      long cell = (word - least) >> cellBits;
      cell &= ~(cell >> 63);
      long spare = cells.length - 1 - cell;
      return cells[(int) (cell + (spare & (spare >> 63)))];
    }
  }
}
