package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.format.Quoting;
import dev.secsort.internal.format.RowBatch;
import dev.secsort.internal.message.Messages;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a batch that repeat their file's header, are too wide for it, or are torn. */
final class RowChecks {
  private static final String REMEDIES =
      "If a value holds the delimiter, state --escape '\\' where it or a quote is escaped, or"
          + " --quote with the character that quotes it; --ragged keeps such rows whole";

  private final FileLayout layout;
  private final int quote;
  private final int mostFields;
  private final int namedFields;
  private final boolean mayBeTorn;

  /** The header less its quotes and the empty fields at its end, or null if there is none. */
  private final byte @Nullable [] header;

  private final Prefix bareStart;
  private final Prefix quotedStart;

  /** Up to eight bytes that a row may start with. */
  private record Prefix(long word, long mask) {
    static Prefix of(byte[] bytes) {
      long mask = bytes.length >= Long.BYTES ? -1 : (1L << (Byte.SIZE * bytes.length)) - 1;
      return new Prefix(Words.littleEndian(ByteSink.of(bytes).bytes(), 0) & mask, mask);
    }
  }

  RowChecks(FileLayout layout, TextOptions options) {
    this.layout = layout;
    Dialect dialect = layout.dialect();
    byte[] line = layout.header();
    quote = dialect.quotes() ? dialect.quote() : Quoting.QUOTE;
    mostFields = line == null || options.job().ragged() ? Integer.MAX_VALUE : layout.names().size();
    namedFields = HeadRow.filledWidth(layout.names());
    mayBeTorn = dialect.delimiter().equals("\t") && options.leavesQuotesOpen(dialect);
    header = line == null ? null : bare(line, 0, line.length);
    byte[] first = header == null ? new byte[0] : firstField(header, dialect);
    ByteSink quoted = new ByteSink();
    quoted.write(quote);
    quoted.write(first);
    quoted.write(quote);
    bareStart = Prefix.of(first.length == 0 ? dialect.joiner() : first);
    quotedStart = Prefix.of(quoted.toArray());
  }

  private static byte[] firstField(byte[] line, Dialect dialect) {
    Rows row = RowScanner.scanAlone(line, dialect.withQuote(Dialect.OFF));
    return row == null ? new byte[0] : row.raw(0).toArray(0);
  }

  void apply(Rows rows) {
    if (header != null && mayHoldHeader(rows)) {
      dropHeaders(rows, header);
    }
    if (rows.widest > mostFields) {
      findWideRows(rows);
    }
    if (mayBeTorn && rows.narrowest < layout.usualWidth()) {
      findTornRows(rows);
    }
  }

  private boolean mayHoldHeader(Rows rows) {
    for (int row = 0; row < rows.count; row++) {
      if (startsAsHeader(rows, row)) {
        return true;
      }
    }
    return false;
  }

  private boolean startsAsHeader(Rows rows, int row) {
    long word = Words.littleEndian(rows.bytes, Slices.startOf(rows.spans[row]));
    return (word & bareStart.mask) == bareStart.word
        || (word & quotedStart.mask) == quotedStart.word;
  }

  private void dropHeaders(Rows rows, byte[] wanted) {
    Slices whole = rows.whole();
    for (int row = 0; row < rows.count; row++) {
      if (startsAsHeader(rows, row)
          && rows.width(row) >= namedFields - (layout.lacksFirstName() ? 1 : 0)
          && startsWith(whole, row, wanted)
          && Arrays.equals(bare(whole.bytes(), whole.from(row), whole.to(row)), wanted)) {
        rows.drop(row);
      }
    }
  }

  /** Rules out nearly every row without copying it. */
  private boolean startsWith(Slices whole, int row, byte[] wanted) {
    int matched = 0;
    for (int at = whole.from(row); at < whole.to(row) && matched < wanted.length; at++) {
      if (whole.bytes()[at] != quote && whole.bytes()[at] != wanted[matched++]) {
        return false;
      }
    }
    return true;
  }

  private byte[] bare(byte[] bytes, int from, int to) {
    ByteSink text = new ByteSink(to - from);
    for (int at = from; at < to; at++) {
      if (bytes[at] != quote) {
        text.write(bytes[at]);
      }
    }
    byte[] joiner = layout.dialect().joiner();
    int end = text.size();
    while (end >= joiner.length
        && Arrays.equals(text.bytes(), end - joiner.length, end, joiner, 0, joiner.length)) {
      end -= joiner.length;
    }
    return Arrays.copyOf(text.bytes(), end);
  }

  private void findWideRows(Rows rows) {
    for (int row = 0; row < rows.count; row++) {
      if (rows.width(row) > mostFields && rows.hasValuesPast(row, namedFields)) {
        String has = "the row has " + Messages.count(rows.width(row), "field");
        String reason =
            has
                + ", but the header has "
                + mostFields
                + ", so a key may come from the wrong column. ";
        rows.setFault(row, new RowBatch.Fault(reason + REMEDIES, true));
      }
    }
  }

  /** Setting such a row aside would leave the rest of its record among the rows. */
  private void findTornRows(Rows rows) {
    for (int row = 0; row < rows.count; row++) {
      if (rows.width(row) < layout.usualWidth() && hasUnpairedQuote(rows.whole(), row)) {
        rows.setFault(
            row,
            new RowBatch.Fault(
                "this short line has an unpaired quote, so it may be part of a record with a quoted"
                    + " line break; state --quotes if so, or --no-quotes if not",
                false));
      }
    }
  }

  /** Only a quote at the edge of a field counts, so not that of {@code 5" disk}. */
  private boolean hasUnpairedQuote(Slices whole, int row) {
    byte[] bytes = whole.bytes();
    boolean isOdd = false;
    boolean isAtEdge = false;
    for (int at = whole.from(row); at < whole.to(row); at++) {
      if (bytes[at] == quote) {
        isOdd = !isOdd;
        isAtEdge |=
            at == whole.from(row)
                || at + 1 == whole.to(row)
                || bytes[at - 1] == '\t'
                || bytes[at + 1] == '\t';
      }
    }
    return isOdd && isAtEdge;
  }
}
