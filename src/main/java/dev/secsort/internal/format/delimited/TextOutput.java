package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.SliceWriter;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.format.GroupWriter;
import dev.secsort.internal.format.OutputFormat;
import dev.secsort.internal.format.PayloadEncoder;
import dev.secsort.internal.format.RowBatch;
import dev.secsort.internal.group.RowIdentity;
import dev.secsort.internal.order.KeyRule;
import dev.secsort.internal.order.KeyType;
import dev.secsort.internal.sort.BatchBuilder;
import dev.secsort.internal.sort.Records;
import dev.secsort.internal.storage.SectionWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For records that no operator reads. A row's payload is then its finished text, or as little of
 * that as {@link KeyDerivedText} allows, which leaves the least to shuffle.
 */
record TextOutput(OutputLayout layout, KeyDerivedText.@Nullable Form derived)
    implements OutputFormat {
  @Override
  public byte[] header() {
    return layout.header();
  }

  @Override
  public int fieldCount() {
    return 0;
  }

  @Override
  public boolean hasKnownSizes() {
    return layout.list() == null;
  }

  @Override
  public PayloadEncoder newEncoder() {
    return new Encoder();
  }

  @Override
  public RowIdentity identity() {
    return layout.list() == null
        ? Records::payloadStart
        : (bytes, record) -> ListFormat.itemStart(bytes, Records.payloadStart(bytes, record));
  }

  @Override
  public GroupWriter newWriter(SectionWriter file) {
    return new LineWriter(file, layout.list(), derived == null ? null : derived.open());
  }

  @Override
  public byte[] separator() {
    return layout.list() == null ? new byte[0] : layout.list().separator();
  }

  @Override
  public byte[] closing() {
    return layout.list() == null ? new byte[0] : layout.list().closing();
  }

  private final class Encoder implements PayloadEncoder {
    private final SliceWriter textSpace = new SliceWriter();
    private final SliceWriter listPayloads = new SliceWriter();
    private final long[] rests = new long[Slices.MOST_ROWS];
    private Slices text = Slices.EMPTY;

    @Override
    public List<Slices> prepare(RowBatch rows) {
      text = layout.line().write((Rows) rows, textSpace);
      return List.of(text);
    }

    /** Where the keys give all of the text, nothing is appended. */
    @Override
    public void append(RowBatch batch, int decodableKeys, BatchBuilder records) {
      Rows rows = (Rows) batch;
      ListFormat list = layout.list();
      if (derived == null || decodableKeys == 0) {
        records.append(list == null ? text : list.write(rows, text, listPayloads));
        return;
      }
      KeyRule value = decodableKeys > 1 ? derived.value() : null;
      if (list == null) {
        if (value == null || rows.hasQuotes || !rows.allHaveWidth(2)) {
          records.append(afterFirstField(rows));
        }
      } else if (!list.areBare(
          text, rows.count(), value != null && value.format().type() == KeyType.NUMBER)) {
        records.append(list.write(rows, text, listPayloads));
      } else if (value == null) {
        records.append(ListFormat.EMPTY_OPENING);
        records.append(text);
      }
    }

    /** A row whose first field differs from its value stays whole. */
    private Slices afterFirstField(Rows rows) {
      Slices whole = rows.whole();
      if ((rows.fieldsWithEscapes & 1) != 0) {
        return whole;
      }
      Slices first = rows.raw(0);
      int quote = rows.dialect.quote();
      for (int row = 0; row < rows.count(); row++) {
        boolean isQuoted = rows.hasQuotes && whole.bytes()[whole.from(row)] == quote;
        rests[row] = Slices.span(isQuoted ? whole.from(row) : first.to(row), whole.to(row));
      }
      return new Slices(whole.bytes(), rests, 0);
    }
  }
}
