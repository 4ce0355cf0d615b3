package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.BadRowException;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.SliceWriter;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.order.Spellings;
import dev.secsort.internal.storage.Content;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to turn rows into records.
 *
 * @param keys the group keys, then the order keys
 * @param format the text of a row, or of its item if there is a {@code list}
 * @param distinct that text ends the key, so that repeats have equal keys
 */
public record RowSchema(
    Dialect dialect,
    Spellings spellings,
    List<KeyColumn> keys,
    int groupKeys,
    RowFormat format,
    @Nullable ListFormat list,
    boolean distinct)
    implements Serializable {

  public int fieldsNeeded() {
    int needed = format.fieldsNeeded();
    for (KeyColumn key : keys) {
      needed = Math.max(needed, key.index() + 1);
    }
    return needed;
  }

  public RowScanner newScanner(int readBytes) {
    return new RowScanner(dialect, fieldsNeeded(), readBytes);
  }

  /** The output's header line, with its line break. A column past its end is named by position. */
  public byte[] headerLine(HeadRow header) throws IOException, BadRowException {
    ByteSink padded = ByteSink.of(header.raw());
    boolean isWhole = format instanceof RowFormat.Whole;
    for (int width = header.fields().size(); !isWhole && width < fieldsNeeded(); width++) {
      padded.write(dialect.joiner());
      padded.write(Integer.toString(width + 1).getBytes(US_ASCII));
    }
    RowScanner scanner = newScanner(padded.size() + 2);
    scanner.start(Content.of(padded.toArray()), 0, header.line());
    scanner.next();
    ByteSink line = new ByteSink();
    Slices names = format.write(scanner.rows(), new SliceWriter());
    if (list == null) {
      names.copy(0, line);
    } else {
      list.writeHeader(scanner.rows(), names, line);
    }
    line.write('\n');
    return line.toArray();
  }
}
