package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.Quoting;
import dev.secsort.internal.sort.FieldView;
import dev.secsort.internal.storage.SectionWriter;
import org.jspecify.annotations.Nullable;

/** Puts lines, or the items of lists, together from the fields of their records. */
final class ComputedLineWriter extends FieldWriter {
  private final @Nullable ListFormat list;
  private final byte[] separator;
  private final byte[] closing;
  private final byte[][] literals;

  /** For each cell, its field, and whether that must be made fit to stand between delimiters. */
  private final int[] fields;

  private final boolean[] mayNeedQuotes;

  ComputedLineWriter(SectionWriter file, OutputLayout layout, Keys keys, int firstComputed) {
    super(file, layout.dialect(), keys);
    list = layout.list();
    separator = list == null ? new byte[0] : list.separator();
    closing = list == null ? new byte[0] : list.closing();
    literals = layout.line().literals;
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
    for (int i = 0; i < fields.length; i++) {
      LineFormat.writeLiteral(literals[i], out);
      int start = out.size();
      row.copy(fields[i], out);
      if (mayNeedQuotes[i]
          && (!dialect.hasStandardQuoting()
              || Quoting.mayNeedQuotes(
                  row.bytes(), row.from(fields[i]), out.size() - start, joiner))) {
        dialect.quoteIfNeeded(out, start, joiner);
      }
    }
    LineFormat.writeLiteral(literals[fields.length], out);
    if (list == null) {
      out.write('\n');
    } else {
      list.quoteItem(out, text);
    }
  }

  @Override
  public void closeGroup() {
    LineFormat.writeLiteral(closing, out);
  }
}
