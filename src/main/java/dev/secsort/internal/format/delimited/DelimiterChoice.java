package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.BadRowException;

import dev.secsort.error.SortException;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.storage.Content;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses a delimiter from a file's first rows, when the user has not stated one. */
public final class DelimiterChoice {
  private static final int SAMPLE_ROWS = 500;
  private static final int SAMPLE_BYTES = 256 << 10;

  private DelimiterChoice() {}

  /** A delimiter's effect: how many rows it splits, and how many into the commonest count. */
  private record Effect(int rows, int split, int regular) {
    boolean fits() {
      return split * 2 > rows;
    }

    int compareRegularity(Effect other) {
      return Integer.compare(regular * other.rows, other.regular * rows);
    }
  }

  /** Tab if it fits, else the most regular of comma, semicolon and bar, else none. */
  public static String choose(
      String file, Content.Opener opener, long offset, @Nullable Boolean quotes)
      throws IOException {
    if (measure(opener, offset, Dialect.of("\t", quotes)).fits()) {
      return "\t";
    }
    String best = Dialect.NONE;
    String tied = null;
    Effect bestEffect = new Effect(1, 0, 0);
    for (String candidate : List.of(",", ";", "|")) {
      Effect effect = measure(opener, offset, Dialect.of(candidate, quotes));
      int comparison = effect.fits() ? effect.compareRegularity(bestEffect) : -1;
      if (comparison > 0) {
        best = candidate;
        bestEffect = effect;
        tied = null;
      } else if (comparison == 0) {
        tied = candidate;
      }
    }
    if (tied != null) {
      throw new SortException(
          file
              + ": both "
              + Messages.quote(best)
              + " and "
              + Messages.quote(tied)
              + " split the rows evenly; state --delimiter");
    }
    return best;
  }

  private static Effect measure(Content.Opener opener, long offset, Dialect dialect)
      throws IOException {
    RowScanner scanner = new RowScanner(dialect, 0, 16 << 10);
    Map<Integer, Integer> rowsByWidth = new HashMap<>();
    int rows = 0;
    int split = 0;
    int regular = 0;
    try (Content content = opener.open()) {
      scanner.start(content, offset, 1);
      // Two rows at least: a long first one may be all header.
      while (rows < SAMPLE_ROWS
          && (rows < 2 || scanner.nextOffset() < SAMPLE_BYTES)
          && scanner.next()) {
        int width = scanner.rows().width(0);
        rows += width > 1 || !scanner.rows().isEmpty(0) ? 1 : 0;
        if (width > 1) {
          split++;
          regular = Math.max(regular, rowsByWidth.merge(width, 1, Integer::sum));
        }
      }
    } catch (BadRowException e) {
      // An unclosed quote must not hide the delimiter, or the run would not see the quote either.
      if (dialect.quotes()) {
        return measure(opener, offset, new Dialect(dialect.delimiter(), false));
      }
    }
    return new Effect(rows, split, regular);
  }
}
