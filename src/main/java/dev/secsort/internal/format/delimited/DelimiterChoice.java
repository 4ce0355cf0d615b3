package dev.secsort.internal.format.delimited;

import dev.secsort.error.SortException;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.Quoting;
import dev.secsort.internal.message.Messages;
import java.util.List;

/** Settles what the user has left open of a dialect, from the header and the rows alone. */
final class DelimiterChoice {
  static final String HIVE = "\u0001";

  /** Text seldom holds the first two, so they win wherever they fit. */
  static final List<String> CANDIDATES = List.of(HIVE, "\t", ",", ";", "|", Dialect.NONE);

  private static final int SAMPLE_ROWS = 500;
  private static final int SAMPLE_BYTES = 256 << 10;

  /** Quoted line breaks can be rare, so more is read to find one. */
  private static final int QUOTE_SAMPLE_ROWS = 5000;

  private static final int QUOTE_SAMPLE_BYTES = 1 << 20;

  private DelimiterChoice() {}

  /** Of those that split most rows, the most regular; if none does, the last. */
  static Dialect choose(InputFile from, List<Dialect> candidates) {
    Dialect best = candidates.get(candidates.size() - 1);
    Dialect tied = null;
    double bestRegularity = 0;
    for (Dialect candidate : candidates) {
      if (candidates.size() == 1 || candidate.delimiter().equals(Dialect.NONE)) {
        continue;
      }
      WidthCount count = WidthCount.of(from, candidate, SAMPLE_ROWS, SAMPLE_BYTES);
      if (count.isCutShort()) {
        // An unclosed quote must not hide the delimiter, or the run would not see the quote either.
        count = WidthCount.of(from, candidate.withQuote(Dialect.OFF), SAMPLE_ROWS, SAMPLE_BYTES);
      }
      if (!count.splitsMostRows()) {
        continue;
      } else if (!Dialect.usuallyQuotes(candidate.delimiter())) {
        return candidate;
      }
      if (count.regularity() > bestRegularity) {
        best = candidate;
        bestRegularity = count.regularity();
        tied = null;
      } else if (count.regularity() == bestRegularity) {
        tied = candidate;
      }
    }
    if (tied != null) {
      throw new SortException(
          from.name()
              + ": both "
              + Messages.quote(best.delimiter())
              + " and "
              + Messages.quote(tied.delimiter())
              + " split the rows evenly; state --delimiter");
    }
    return best;
  }

  /**
   * Whether a space follows every delimiter, where quotes may too. Were it part of the values,
   * those in quotes would sort and group apart from the others.
   */
  static boolean isSpaced(List<HeadRow> rows, Dialect dialect) {
    boolean hasAny = false;
    for (HeadRow row : dialect.quotes() ? rows : List.<HeadRow>of()) {
      Rows cut = RowScanner.scanAlone(row.raw(), dialect);
      for (int field = 1; cut != null && field < row.width(); field++) {
        Slices text = cut.raw(field);
        if (text.length(0) > 0 && text.bytes()[text.from(0)] != ' ') {
          return false;
        }
        hasAny |= !row.fields().get(field).isBlank();
      }
    }
    return hasAny;
  }

  /** Whether the rows of a TSV are all of one width only if quotes are honoured. */
  static boolean needsQuotes(InputFile from, Dialect unquoted) {
    WidthCount without = WidthCount.of(from, unquoted, QUOTE_SAMPLE_ROWS, QUOTE_SAMPLE_BYTES);
    if (without.rowsByWidth().size() <= 1) {
      return false;
    }
    WidthCount with =
        WidthCount.of(
            from, unquoted.withQuote(Quoting.QUOTE), QUOTE_SAMPLE_ROWS, QUOTE_SAMPLE_BYTES);
    return !with.isCutShort() && with.rows() > 1 && with.rowsByWidth().size() == 1;
  }
}
