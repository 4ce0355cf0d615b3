package dev.secsort.internal.format.delimited;

import dev.secsort.error.UsageException;
import dev.secsort.internal.format.Column;
import dev.secsort.internal.format.KeySpec;
import dev.secsort.internal.message.Messages;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the top of a table's first file says about its columns.
 *
 * @param widest the most fields that a row there has
 */
record Heading(String file, Dialect dialect, @Nullable HeadRow header, int widest)
    implements Serializable {

  private static final int MOST_NAMES_LISTED = 100;

  /** The column's place, counted from 0. */
  int indexOf(Column column) {
    List<Integer> found = column.candidates(header == null ? List.of() : header.fields());
    if (found.size() > 1) {
      throw new UsageException(
          file
              + ": "
              + column
              + " could be column "
              + found.stream().map(index -> "" + (index + 1)).collect(Collectors.joining(" or "))
              + "; give its position");
    } else if (found.isEmpty() || found.get(0) >= widest) {
      throw unknown(column);
    }
    return found.get(0);
  }

  UsageException unknown(Column column) {
    StringBuilder message = new StringBuilder(file);
    if (header == null) {
      message.append(": there is no column ").append(column);
      message.append("; rows have at most ").append(Messages.count(widest, "field"));
    } else {
      message.append(':').append(header.line()).append(": there is no column ").append(column);
      message.append("; the header has ").append(names(header.fields()));
    }
    if (dialect.delimiter().equals(Dialect.NONE)) {
      message.append(". No delimiter was found: state --delimiter (such as whitespace),");
      message.append(" or sort whole lines with --group-by 1");
    } else if (column instanceof Column.Name named && named.name().contains(":")) {
      message.append(". In a key, ").append(KeySpec.MODIFIERS);
    } else if (message.indexOf("\uFFFD") >= 0) {
      message.append(". It is not UTF-8: state --encoding");
    }
    return new UsageException(message.toString());
  }

  static String names(List<String> names) {
    return names.stream()
            .limit(MOST_NAMES_LISTED)
            .map(Messages::quote)
            .collect(Collectors.joining(", "))
        + (names.size() > MOST_NAMES_LISTED ? ", ..." : "");
  }
}
