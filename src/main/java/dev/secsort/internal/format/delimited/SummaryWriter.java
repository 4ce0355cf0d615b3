package dev.secsort.internal.format.delimited;

import dev.secsort.internal.group.SummaryCell;
import dev.secsort.internal.sort.FieldView;
import dev.secsort.internal.storage.SectionWriter;
import java.util.Objects;

/** Writes a line for each group, from its keys and the {@link SummaryCell}s of its records. */
final class SummaryWriter extends FieldWriter {
  private final ListFormat list;
  private final byte[] separator;
  private final int firstCell;
  private boolean hasCells;
  private boolean inList;

  SummaryWriter(SectionWriter file, OutputLayout layout, Keys keys, int firstCell) {
    super(file, layout.dialect(), keys);
    list = Objects.requireNonNull(layout.list());
    separator = list.separator();
    this.firstCell = firstCell;
  }

  @Override
  public void openGroup(byte[] bytes, int record) {
    writeKeys(bytes, record);
    hasCells = false;
  }

  @Override
  void writeRow(FieldView row, boolean isFirst) {
    for (int cell = firstCell; cell < row.count(); cell++) {
      int from = row.from(cell);
      byte kind = row.bytes()[from];
      if (kind == SummaryCell.NEXT_ITEM) {
        LineFormat.writeLiteral(separator, out);
      } else {
        startColumn(kind);
      }
      int start = out.size();
      out.append(row.bytes(), from + 1, row.to(cell) - from - 1);
      if (inList) {
        list.quoteItem(out, start);
      } else {
        dialect.quoteIfNeeded(out, start, joiner);
      }
    }
  }

  private void startColumn(byte kind) {
    if (inList) {
      list.close(out);
    }
    if (kind == SummaryCell.END) {
      out.write('\n');
    } else if (hasCells) {
      LineFormat.writeLiteral(joiner, out);
    }
    hasCells = true;
    inList = kind == SummaryCell.FIRST_ITEM;
    if (inList) {
      list.open(out);
    }
  }

  @Override
  public void closeGroup() {}
}
