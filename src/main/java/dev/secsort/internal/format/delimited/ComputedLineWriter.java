package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.format.Quoting;
import dev.secsort.internal.sort.FieldView;
import dev.secsort.internal.storage.SectionWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Puts lines, or the items of lists, together from the fields of their records. */
final class ComputedLineWriter extends FieldWriter {
  private final @Nullable ListFormat list;
  private final byte[] separator;
  private final byte[] closing;
  private final byte[][] literals;

  /** The first eight bytes of each. */
  private final long[] literalWords;

  /** For each cell, its field, and whether that must be made fit to stand between delimiters. */
  private final int[] fields;

  private final boolean[] mayNeedQuotes;

  ComputedLineWriter(SectionWriter file, OutputLayout layout, Keys keys, int firstComputed) {
    super(file, layout.dialect(), keys);
    list = layout.list();
    separator = list == null ? new byte[0] : list.separator();
    closing = list == null ? new byte[0] : list.closing();
    literals = layout.line().literals;
    literalWords =
        Arrays.stream(literals)
            .mapToLong(literal -> Words.littleEndian(ByteSink.of(literal).bytes(), 0))
            .toArray();
    LineFormat.Cell[] cells = layout.line().cells;
    fields = new int[cells.length];
    mayNeedQuotes = new boolean[cells.length];
    int nextCarried = keys.firstField() + keys.count();
    for (int i = 0; i < cells.length; i++) {
      fields[i] = cells[i].isComputed() ? firstComputed + cells[i].index() : nextCarried++;
      mayNeedQuotes[i] = cells[i].source() == LineFormat.Source.COMPUTED_FIELD;
    }
  }

  @Override
  public void openGroup(byte[] bytes, int record) {
    if (list != null) {
      writeKeys(bytes, record);
      list.open(out);
    }
  }

  @Override
  void writeRow(FieldView row, boolean isFirst) {
    if (list != null && !isFirst) {
      LineFormat.writeLiteral(separator, out);
    }
    int text = out.size();
    if (!putPlainly(row)) {
      putWithQuotes(row);
    }
    if (list == null) {
      out.write('\n');
    } else {
      list.quoteItem(out, text);
    }
  }

  /** Puts a row's text with no call, unless a literal is long or a cell may need quotes. */
  private boolean putPlainly(FieldView row) {
    byte[] source = row.bytes();
    int at = out.size();
    for (int i = 0; i < fields.length; i++) {
      int from = row.from(fields[i]);
      int length = row.to(fields[i]) - from;
      byte[] target = out.bytes();
      if (at + length + Long.BYTES > target.length - Words.SLACK
          || literals[i].length > Long.BYTES
          || (mayNeedQuotes[i] && Quoting.mayNeedQuotes(source, from, length, joiner))) {
        return false;
      }
      Words.putLittleEndian(target, at, literalWords[i]);
      at += literals[i].length;
      Words.copy(source, from, target, at, length);
      at += length;
    }
    out.resize(at);
    LineFormat.writeLiteral(literals[fields.length], out);
    return true;
  }

  private void putWithQuotes(FieldView row) {
    for (int i = 0; i < fields.length; i++) {
      LineFormat.writeLiteral(literals[i], out);
      int start = out.size();
      row.copy(fields[i], out);
      if (mayNeedQuotes[i]) {
        dialect.quoteIfNeeded(out, start, joiner);
      }
    }
    LineFormat.writeLiteral(literals[fields.length], out);
  }

  @Override
  public void closeGroup() {
    LineFormat.writeLiteral(closing, out);
  }
}
