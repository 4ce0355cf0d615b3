package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the top of one file was found to be.
 *
 * @param table the file from its header on, or from its first row if it has none
 * @param rows a sample of the first rows
 */
record FileTop(
    Preamble preamble,
    Dialect dialect,
    InputFile table,
    @Nullable HeadRow header,
    List<HeadRow> rows) {

  /** Reads a table that starts at a known place. */
  static FileTop read(Preamble preamble, Dialect chosen, InputFile table, boolean hasHeader) {
    HeadRow header = hasHeader ? HeadRow.first(table, chosen.withoutComments()) : null;
    boolean needsQuotes =
        chosen.delimiter().equals("\t")
            && preamble.options().leavesQuotesOpen(chosen)
            && DelimiterChoice.needsQuotes(
                header != null && preamble.options().job().rowNames() ? header.next() : table,
                chosen);
    if (needsQuotes) {
      return read(preamble, chosen.withQuote(Quoting.QUOTE), table, hasHeader);
    }
    List<HeadRow> rows =
        new ArrayList<>(HeadRow.sample(header == null ? table : header.next(), chosen));
    rows.removeIf(row -> header != null && row.fields().equals(header.fields()));
    Dialect dialect = DelimiterChoice.isSpaced(rows, chosen) ? chosen.spaced() : chosen;
    return new FileTop(preamble, dialect, table, header, rows);
  }

  /** For a file of nothing but comments and blank lines. */
  static FileTop withoutTable(Preamble preamble) {
    InputFile[] end = {preamble.start()};
    preamble.find(
        preamble.start(),
        line -> {
          end[0] = line.next();
          return false;
        });
    List<Dialect> dialects = preamble.dialects();
    return new FileTop(preamble, dialects.get(dialects.size() - 1), end[0], null, List.of());
  }

  boolean isBlank() {
    return header == null && rows.isEmpty();
  }

  /** The file from its first row on. */
  InputFile data() {
    return header == null ? table : header.next();
  }

  RowShape shape() {
    return new RowShape(rows, preamble.options().spellings(dialect));
  }

  /** The most fields that the header or a sampled row has. */
  int widest() {
    return Stream.concat(Stream.ofNullable(header), rows.stream())
        .mapToInt(HeadRow::width)
        .max()
        .orElse(0);
  }

  /** Visits the lines above the table that are not blank and were not skipped. */
  void forEachLineAbove(Consumer<Line> visitor) {
    Line.forEach(
        preamble.start(),
        table,
        preamble.crEndsLines(),
        line -> {
          if (!line.isBlank()) {
            visitor.accept(line);
          }
        });
  }
}
