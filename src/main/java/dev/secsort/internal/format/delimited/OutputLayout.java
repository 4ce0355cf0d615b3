package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.secsort.error.SortException;
import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.OutputShape;
import dev.secsort.internal.format.RecordShape;
import dev.secsort.internal.storage.Content;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An {@link OutputShape} in the terms of delimited text.
 *
 * @param line the text of a row or, under {@code --collect}, of its item
 * @param list is there if the output has one line a group
 * @param header with its line break; or nothing
 */
@SuppressWarnings("ArrayRecordComponent")
record OutputLayout(
    Dialect dialect, OutputShape shape, LineFormat line, @Nullable ListFormat list, byte[] header)
    implements Serializable {
  static OutputLayout of(Heading heading, OutputShape shape, RecordShape records) {
    Dialect dialect = heading.dialect();
    int[] groupColumns =
        records.keys().stream().limit(records.groupKeys()).mapToInt(KeyColumn::index).toArray();
    LineFormat line;
    ListFormat list = null;
    if (shape instanceof OutputShape.Collected collected) {
      line = LineFormat.ofTemplate(collected.item());
      list = new ListFormat(dialect, groupColumns, collected.separator());
    } else if (shape instanceof OutputShape.Summaries summaries) {
      line = LineFormat.ofFields(false, List.of(), dialect);
      list = new ListFormat(dialect, groupColumns, summaries.separator());
    } else if (shape instanceof OutputShape.Filled template) {
      line = LineFormat.ofTemplate(template);
    } else {
      line = LineFormat.ofFields(shape instanceof OutputShape.WholeRows, shape.columns(), dialect);
    }
    OutputLayout bare = new OutputLayout(dialect, shape, line, list, new byte[0]);
    if (heading.header() == null || shape instanceof OutputShape.Filled) {
      return bare;
    }
    int fields = Math.max(shape.fieldsNeeded(), Arrays.stream(groupColumns).max().orElse(0) + 1);
    try {
      return new OutputLayout(
          dialect, shape, line, list, bare.headerLine(heading.header(), fields));
    } catch (IOException | BadRowException e) {
      throw new SortException(
          heading.file() + ": the header cannot be written: " + e.getMessage(), e);
    }
  }

  private byte[] headerLine(HeadRow input, int fields) throws IOException, BadRowException {
    Rows names = scan(input, shape instanceof OutputShape.WholeRows ? 0 : fields);
    ByteSink out = new ByteSink();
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
    return out.toArray();
  }

  /** The header as a row of at least so many fields. One past its end is named by its position. */
  private Rows scan(HeadRow input, int fields) throws IOException, BadRowException {
    ByteSink padded = ByteSink.of(input.raw());
    for (int width = input.fields().size(); width < fields; width++) {
      padded.write(dialect.joiner());
      padded.write(Integer.toString(width + 1).getBytes(US_ASCII));
    }
    RowScanner scanner = new RowScanner(dialect, fields, padded.size() + 2);
    scanner.start(Content.of(padded.toArray()), 0, input.line());
    scanner.next();
    return scanner.rows();
  }
}
