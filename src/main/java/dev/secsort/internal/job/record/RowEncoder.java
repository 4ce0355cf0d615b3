package dev.secsort.internal.job.record;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.SliceWriter;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.format.PayloadEncoder;
import dev.secsort.internal.format.RowBatch;
import dev.secsort.internal.group.Accounts;
import dev.secsort.internal.group.JoinFlags;
import dev.secsort.internal.order.KeyEncoder;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.sort.Batch;
import dev.secsort.internal.sort.BatchBuilder;
import java.util.Arrays;
import java.util.List;

/** Turns rows into sort records, and tallies their typed values. Not thread-safe. */
public final class RowEncoder {
  /** Takes what becomes of rows, in their order. */
  public interface Output {
    void accept(Batch batch);

    default void empty(RowBatch rows, int row) {}

    /** Not {@code rejectable} if the fault may lie with a type that was chosen from a sample. */
    default void bad(RowBatch rows, int row, String reason, boolean rejectable)
        throws BadRowException {}
  }

  /** Each value that flags can have, at its own offset. */
  private static final byte[] ALL_FLAGS = ByteSink.of(new byte[] {0, 1, 2, 3}).bytes();

  private final RecordSchema schema;
  private final int split;
  private final RowFaults faults;
  private final ColumnEncoder[] columns;
  private final PayloadEncoder payload;
  private final BatchBuilder records = new BatchBuilder();
  private final KeyEncoder textKeys = KeyEncoder.ofBytes();
  private final SliceWriter origins = new SliceWriter();
  private final long[] flagSpans = new long[Slices.MOST_ROWS];
  private final Slices decimalFields =
      new Slices(
          new byte[Short.BYTES * Slices.MOST_ROWS + Words.SLACK], new long[Slices.MOST_ROWS], 0);
  private final int[] unusedMasks = new int[Slices.MOST_ROWS];
  private List<Slices> texts = List.of();

  /** For the rows of the split with this index. */
  public RowEncoder(RecordSchema schema, int split) {
    this.schema = schema;
    this.split = split;
    faults = new RowFaults(schema.widths());
    payload = schema.payload().newEncoder();
    columns = new ColumnEncoder[schema.typed().size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = new ColumnEncoder(schema.typed().get(i), schema.amounts().contains(i), faults);
    }
  }

  /** One for each typed column. */
  public List<Tally> tallies() {
    return Arrays.stream(columns).map(ColumnEncoder::tally).toList();
  }

  /** What the output format prepared of the rows last encoded. */
  public List<Slices> texts() {
    return texts;
  }

  /** Encodes rows from the input file with this index. */
  public void encode(int file, RowBatch rows, Output output) throws BadRowException {
    faults.start(rows);
    build(file, rows);
    int from = 0;
    while (from < rows.count()) {
      int to = faults.next(from, rows.count());
      if (from < to) {
        output.accept(records.batch(from, to, Position.of(file, rows.offset(from))));
      }
      if (to < rows.count()) {
        faults.report(rows, to, output);
      }
      from = to + 1;
    }
  }

  private void build(int file, RowBatch rows) {
    records.start(rows.count());
    int decodableKeys = 0;
    for (int i = 0; i < schema.keyCount(); i++) {
      if (columns[i].append(file, rows, records) && decodableKeys == i) {
        decodableKeys++;
      }
      if (i + 1 == schema.groupKeys()) {
        records.endGroup();
      }
    }
    texts = payload.prepare(rows);
    appendEnding(schema.ending());
    records.endKey();
    for (RecordField field : schema.fields()) {
      appendField(field, file, rows);
    }
    payload.append(rows, decodableKeys, records);
    records.endPayload();
  }

  private void appendEnding(RecordSchema.KeyEnding ending) {
    if (ending.side() != null) {
      records.append(ending.side());
    }
    if (ending.hasTexts()) {
      texts.forEach(text -> textKeys.append(text, records, unusedMasks));
    }
  }

  private void appendField(RecordField field, int file, RowBatch rows) {
    if (field instanceof RecordField.Key key) {
      records.beginFields();
      columns[key.typed()].append(file, rows, records);
      records.endFields();
    } else if (field instanceof RecordField.Text text) {
      records.appendField(rows.values(text.column()));
    } else if (field instanceof RecordField.Decimals decimals) {
      records.appendField(decimalsOf(columns[decimals.typed()]));
    } else if (field instanceof RecordField.Flags flags) {
      records.appendField(flagsOf(flags.isRightSide() ? JoinFlags.RIGHT_SIDE : 0));
    } else {
      records.appendField(originsOf(file, rows));
    }
  }

  private Slices decimalsOf(ColumnEncoder column) {
    for (int row = 0; row < records.count(); row++) {
      int decimals = column.decimals(row);
      Words.putBigEndian(decimalFields.bytes(), Short.BYTES * row, (long) decimals << 48);
      decimalFields.spans()[row] =
          Slices.span(Short.BYTES * row, Short.BYTES * (decimals == 0 ? row : row + 1));
    }
    return decimalFields;
  }

  private Slices flagsOf(int side) {
    Arrays.fill(flagSpans, Slices.span(side, side + 1));
    for (int key = 0; key < schema.keyCount(); key++) {
      for (int row = 0; row < records.count(); row++) {
        if (columns[key].isNull(row)) {
          flagSpans[row] = Slices.span(side | JoinFlags.NULL_KEY, (side | JoinFlags.NULL_KEY) + 1);
        }
      }
    }
    return new Slices(ALL_FLAGS, flagSpans, 0);
  }

  private Slices originsOf(int file, RowBatch rows) {
    ByteSink out = origins.start();
    for (int row = 0; row < records.count(); row++) {
      int start = out.size();
      Accounts.Origin.write(split, file, rows.line(row), out);
      origins.endRow(row, start);
    }
    return origins.finish();
  }
}
