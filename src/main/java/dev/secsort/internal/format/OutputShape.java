package dev.secsort.internal.format;

import dev.secsort.internal.group.SummaryCell;
import java.io.Serializable;
import java.util.List;

/** What the output makes of each row or group, in any format. */
public sealed interface OutputShape extends Serializable {
  /** The columns that it picks one by one. */
  List<OutputColumn> columns();

  /** How many of an input row's fields it needs. */
  default int fieldsNeeded() {
    int needed = 0;
    for (OutputColumn column : columns()) {
      if (column instanceof OutputColumn.Read read) {
        needed = Math.max(needed, read.index() + 1);
      }
    }
    return needed;
  }

  /** Each row as it is, and then these columns. */
  record WholeRows(List<OutputColumn> columns) implements OutputShape {}

  /** Only these columns of each row. */
  record Chosen(List<OutputColumn> columns) implements OutputShape {}

  /** Each row as text: a literal before each column, and one after the last. */
  record Filled(List<String> literals, List<OutputColumn> columns) implements OutputShape {}

  /** One row a group: its keys, and then a list with an item for each row. */
  record Collected(Filled item, String separator) implements OutputShape {
    @Override
    public List<OutputColumn> columns() {
      return item.columns();
    }
  }

  /** One row a group: its keys, and then the {@link SummaryCell}s of its records. */
  record Summaries(List<String> names, String separator) implements OutputShape {
    @Override
    public List<OutputColumn> columns() {
      return List.of();
    }
  }
}
