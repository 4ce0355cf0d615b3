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
 * A table's columns, and what goes above its rows when they are written.
 *
 * @param place the file, and the header's line if there is one, for messages
 * @param dialect that of the rows once they are read, and so of the output
 * @param names none if the columns have none
 * @param widest the most fields that a row at the top has
 */
record Heading(
    TextOptions options,
    String place,
    Dialect dialect,
    List<String> names,
    @Nullable HeaderText text,
    int widest,
    KeptLines kept)
    implements Serializable {

  private static final int MOST_NAMES_LISTED = 100;

  /** Whether fields were quoted afresh, for a delimiter that the user chose. */
  boolean isConverted() {
    return options.outputDelimiter() != null;
  }

  /** Whether the input is not of fixed width. */
  boolean hasDelimitedRows() {
    return options.fields().isEmpty();
  }

  /** Whether rows may have values past the header's columns. */
  boolean isRagged() {
    return options.job().ragged() && text != null;
  }

  /** The column's place, counted from 0. */
  int indexOf(Column column) {
    List<Integer> found = column.candidates(names);
    if (found.size() > 1) {
      throw new UsageException(
          place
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

  private UsageException unknown(Column column) {
    StringBuilder message = new StringBuilder(place).append(": there is no column ").append(column);
    if (names.isEmpty()) {
      message.append("; rows have at most ").append(Messages.count(widest, "field"));
    } else {
      message
          .append(hasDelimitedRows() ? "; the header has " : "; --fields has ")
          .append(list(names));
    }
    if (column instanceof Column.Position && names.contains(column.toString())) {
      message.append(". ").append(digitsAdvice(column));
    } else if (dialect.delimiter().equals(Dialect.NONE) && hasDelimitedRows()) {
      message.append(
          ". No delimiter was found: state --delimiter (such as whitespace) or --fields,");
      message.append(" or sort whole lines with --group-by 1");
    } else if (column instanceof Column.Name named && named.name().contains(":")) {
      message.append(". In a key, ").append(KeySpec.MODIFIERS);
    } else if (message.indexOf("\uFFFD") >= 0) {
      message.append(". It is not UTF-8: state --encoding");
    }
    return new UsageException(message.toString());
  }

  static String digitsAdvice(Column position) {
    return "Digits are a position; for the column of that name, write '\"" + position + "\"'";
  }

  static String list(List<String> names) {
    return names.stream()
            .limit(MOST_NAMES_LISTED)
            .map(Messages::quote)
            .collect(Collectors.joining(", "))
        + (names.size() > MOST_NAMES_LISTED ? ", ..." : "");
  }
}
