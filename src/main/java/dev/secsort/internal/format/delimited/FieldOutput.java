package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.SliceWriter;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.format.GroupWriter;
import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.OutputFormat;
import dev.secsort.internal.format.OutputShape;
import dev.secsort.internal.format.PayloadEncoder;
import dev.secsort.internal.format.RecordShape;
import dev.secsort.internal.format.RowBatch;
import dev.secsort.internal.group.RowIdentity;
import dev.secsort.internal.order.KeyDecoder;
import dev.secsort.internal.order.KeyRule;
import dev.secsort.internal.sort.BatchBuilder;
import dev.secsort.internal.sort.Records;
import dev.secsort.internal.storage.SectionWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For records that operators read or extend. A row's payload is one field for each cell that the
 * output takes from it, and its line is put together after the sort.
 *
 * <p>If there is one line a group, the first cells are its keys. A lone key that its encoding gives
 * back is left empty. Summaries tell repeats apart by the whole row.
 */
final class FieldOutput implements OutputFormat {
  private static final long serialVersionUID = 1;

  private final OutputLayout layout;
  private final int firstField;
  private final int keyCells;
  private final List<LineFormat.Cell> carried = new ArrayList<>();
  private final @Nullable KeyRule loneKey;

  /** What a whole row is padded or trimmed to, so that added columns line up; or 0. */
  private final int headerWidth;

  FieldOutput(OutputLayout layout, RecordShape records) {
    this.layout = layout;
    headerWidth = layout.heading().hasDelimitedRows() ? layout.heading().names().size() : 0;
    firstField = records.firstField().orElseThrow();
    keyCells = layout.list() == null ? 0 : records.groupKeys();
    for (KeyColumn key : records.keys().subList(0, keyCells)) {
      carried.add(new LineFormat.Cell(LineFormat.Source.VALUE, key.index(), ""));
    }
    Arrays.stream(layout.line().cells).filter(cell -> !cell.isComputed()).forEach(carried::add);
    boolean findsRepeats = records.repeats() == RecordShape.Repeats.BY_PAYLOAD;
    if (findsRepeats && isSummary()) {
      carried.add(new LineFormat.Cell(LineFormat.Source.WHOLE_ROW, 0, ""));
    }
    KeyRule first = keyCells == 1 && !findsRepeats ? records.keys().get(0).rule() : null;
    loneKey = first != null && KeyDecoder.serves(first) ? first : null;
  }

  @Override
  public byte[] header() {
    return layout.header();
  }

  @Override
  public int fieldCount() {
    return carried.size();
  }

  @Override
  public boolean hasKnownSizes() {
    return false;
  }

  @Override
  public PayloadEncoder newEncoder() {
    return new Encoder();
  }

  @Override
  public RowIdentity identity() {
    return Records::payloadStart;
  }

  @Override
  public GroupWriter newWriter(SectionWriter file) {
    FieldWriter.Keys keys =
        new FieldWriter.Keys(firstField, keyCells, loneKey == null ? null : KeyDecoder.of(loneKey));
    int firstComputed = firstField + carried.size();
    return isSummary()
        ? new SummaryWriter(file, layout, keys, firstComputed)
        : new ComputedLineWriter(file, layout, keys, firstComputed);
  }

  private boolean isSummary() {
    return layout.shape() instanceof OutputShape.Summaries;
  }

  @Override
  public byte[] separator() {
    return layout.list() == null || isSummary() ? new byte[0] : layout.list().separator();
  }

  @Override
  public byte[] closing() {
    return layout.list() == null || isSummary() ? new byte[0] : layout.list().closing();
  }

  private final class Encoder implements PayloadEncoder {
    private final SliceWriter alignedRows = new SliceWriter();
    private final List<Slices> cells = new ArrayList<>();

    @Override
    public List<Slices> prepare(RowBatch batch) {
      Rows rows = (Rows) batch;
      cells.clear();
      for (LineFormat.Cell cell : carried) {
        boolean linesUp = cell.source() == LineFormat.Source.WHOLE_ROW && headerWidth > 0;
        cells.add(
            linesUp
                ? rows.withWidth(headerWidth, layout.dialect().joiner(), alignedRows)
                : cell.in(rows));
      }
      return cells;
    }

    @Override
    public void append(RowBatch rows, int decodableKeys, BatchBuilder records) {
      for (int i = 0; i < cells.size(); i++) {
        records.appendField(
            i == 0 && loneKey != null && decodableKeys > 0 ? Slices.EMPTY : cells.get(i));
      }
    }
  }
}
