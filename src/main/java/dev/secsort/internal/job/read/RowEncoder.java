package dev.secsort.internal.job.read;

import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.delimited.RowSchema;
import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.format.delimited.PayloadWriter;
import dev.secsort.internal.format.delimited.Rows;

import dev.secsort.internal.bytes.SliceWriter;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.order.KeyEncoder;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.sort.Batch;
import dev.secsort.internal.sort.BatchBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns rows into sort records, and tallies their key values. Not thread-safe. */
public final class RowEncoder {
  /**
   * What is wrong with a row.
   *
   * @param rejectable false if the fault may lie with a type that was chosen from a sample
   */
  public record Fault(String reason, boolean rejectable) {}

  /** Takes what becomes of rows, in their order. */
  public interface Output {
    void accept(Batch batch);

    default void empty(Rows rows, int row) {}

    default void bad(Rows rows, int row, Fault fault) throws BadRowException {}
  }

  private static final Fault EMPTY = new Fault("the row is empty", true);

  private final RowSchema schema;
  private final int fieldsNeeded;
  private final Key[] keys;
  private final BatchBuilder records = new BatchBuilder();
  private final SliceWriter textSpace = new SliceWriter();
  private final KeyEncoder textKeys = KeyEncoder.ofBytes();
  private final PayloadWriter payloads;
  private final int[] masks = new int[Slices.MOST_ROWS];
  private final @Nullable Fault[] faults = new Fault[Slices.MOST_ROWS];
  private boolean hasFaults;
  private Slices texts = Slices.EMPTY;

  public RowEncoder(RowSchema schema) {
    this.schema = schema;
    fieldsNeeded = schema.fieldsNeeded();
    payloads = new PayloadWriter(schema);
    keys = schema.keys().stream().map(Key::new).toArray(Key[]::new);
  }

  public List<Tally> tallies() {
    return Arrays.stream(keys).map(key -> key.tally).toList();
  }

  /** What each of the rows last encoded gives to the output. */
  public Slices texts() {
    return texts;
  }

  /** Encodes rows from the input file with this index. */
  public void encode(int file, Rows rows, Output output) throws BadRowException {
    if (hasFaults) {
      Arrays.fill(faults, null);
      hasFaults = false;
    }
    if (rows.mayHaveOddRows(fieldsNeeded)) {
      rows.padTo(fieldsNeeded);
      findOddRows(rows);
    }
    build(file, rows);
    int from = 0;
    while (from < rows.count()) {
      int to = nextFault(from, rows.count());
      if (from < to) {
        output.accept(records.batch(from, to, Position.of(file, rows.offset(from))));
      }
      if (to < rows.count()) {
        report(rows, to, output);
      }
      from = to + 1;
    }
  }

  private void build(int file, Rows rows) {
    boolean allAreRows = !hasFaults;
    records.start(rows.count());
    int decodableKeys = 0;
    for (int i = 0; i < keys.length; i++) {
      if (keys[i].append(file, rows, allAreRows) && decodableKeys == i) {
        decodableKeys++;
      }
      if (i + 1 == schema.groupKeys()) {
        records.endGroup();
      }
    }
    texts = schema.format().write(rows, textSpace);
    if (schema.distinct()) {
      textKeys.append(texts, records, masks);
    }
    records.endKey();
    payloads.append(rows, texts, decodableKeys, records);
    records.endPayload();
  }

  private void findOddRows(Rows rows) {
    for (int row = 0; row < rows.count(); row++) {
      if (rows.isEmpty(row)) {
        setFault(row, EMPTY);
      } else if (rows.width(row) < fieldsNeeded) {
        String has = Messages.count(rows.width(row), "field");
        String reason = "the row has " + has + ", but column " + fieldsNeeded + " is needed";
        setFault(row, new Fault(reason, true));
      }
    }
  }

  private void setFault(int row, Fault fault) {
    faults[row] = fault;
    hasFaults = true;
  }

  private int nextFault(int from, int count) {
    int row = hasFaults ? from : count;
    while (row < count && faults[row] == null) {
      row++;
    }
    return row;
  }

  @SuppressWarnings("ReferenceEquality")
  private void report(Rows rows, int row, Output output) throws BadRowException {
    Fault fault = Objects.requireNonNull(faults[row]);
    if (fault == EMPTY) {
      output.empty(rows, row);
    } else {
      output.bad(rows, row, fault);
    }
  }

  private final class Key {
    final KeyColumn column;
    final KeyEncoder encoder;
    final Tally tally = new Tally();

    Key(KeyColumn column) {
      this.column = column;
      encoder = KeyEncoder.of(column.rule(), schema.spellings());
    }

    /** Says whether the keys would give back their values. */
    boolean append(int file, Rows rows, boolean allAreRows) {
      Slices values = rows.values(column.index());
      boolean isDecodable = encoder.append(values, records, masks);
      if (!allAreRows || !tally.addIfUsual(masks, rows.count(), column.rule().format())) {
        for (int row = 0; row < rows.count(); row++) {
          if (allAreRows || rows.isData(row, fieldsNeeded)) {
            tally.add(masks[row], values, row, file, rows.line(row));
            check(values, row);
          }
        }
      }
      return isDecodable;
    }

    private void check(Slices values, int row) {
      Fault earlier = faults[row];
      boolean stated = column.statedType() != null;
      if (!column.rule().format().accepts(masks[row])
          && (earlier == null || (earlier.rejectable() && !stated))) {
        String value = Messages.quote(values.bytes(), values.from(row), values.to(row));
        setFault(row, new Fault(column.misfit(value), stated));
      }
    }
  }
}
