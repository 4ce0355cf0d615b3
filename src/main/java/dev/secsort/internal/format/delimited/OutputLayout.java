package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.OutputShape;
import dev.secsort.internal.format.RecordShape;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An {@link OutputShape} in the terms of delimited text.
 *
 * @param line the text of a row or, under {@code --collect}, of its item
 * @param list is there if the output has one line a group
 * @param header the lines above the rows, with their line breaks
 */
@SuppressWarnings("ArrayRecordComponent")
record OutputLayout(
    Heading heading, OutputShape shape, LineFormat line, @Nullable ListFormat list, byte[] header)
    implements Serializable {
  static OutputLayout of(Heading heading, OutputShape shape, RecordShape records) {
    Dialect dialect = heading.dialect();
    int[] groupColumns =
        records.keys().stream().limit(records.groupKeys()).mapToInt(KeyColumn::index).toArray();
    LineFormat line;
    ListFormat list = null;
    if (shape instanceof OutputShape.Collected collected) {
      line = LineFormat.ofTemplate(collected.item());
      list = new ListFormat(heading, groupColumns, collected.separator());
    } else if (shape instanceof OutputShape.Summaries summaries) {
      line = LineFormat.ofFields(false, List.of(), dialect);
      list = new ListFormat(heading, groupColumns, summaries.separator());
    } else if (shape instanceof OutputShape.Filled template) {
      line = LineFormat.ofTemplate(template);
    } else {
      line = LineFormat.ofFields(shape instanceof OutputShape.WholeRows, shape.columns(), dialect);
      if (heading.isRagged()
          && shape instanceof OutputShape.WholeRows
          && !shape.columns().isEmpty()) {
        line = line.withSurplusLast(heading.names().size());
      }
    }
    boolean isRows = shape instanceof OutputShape.WholeRows || shape instanceof OutputShape.Chosen;
    ByteSink top = ByteSink.of(heading.kept().above(isRows));
    if (heading.text() != null && !(shape instanceof OutputShape.Filled)) {
      new OutputLayout(heading, shape, line, list, new byte[0]).writeHeader(heading.text(), top);
    }
    return new OutputLayout(heading, shape, line, list, top.toArray());
  }

  Dialect dialect() {
    return heading.dialect();
  }

  private void writeHeader(HeaderText names, ByteSink out) {
    Dialect dialect = dialect();
    if (list != null) {
      list.writeKeyNames(names, out);
    }
    int start = out.size();
    line.writeNames(names, dialect, out);
    if (shape instanceof OutputShape.Summaries summaries) {
      for (int i = 0; i < summaries.names().size(); i++) {
        out.write(i == 0 ? new byte[0] : dialect.joiner());
        dialect.writeField(summaries.names().get(i), out);
      }
    } else if (list != null) {
      dialect.quoteIfNeeded(out, start, dialect.joiner());
    }
    out.write('\n');
  }
}
