package dev.secsort.table;

import dev.secsort.bytes.ByteSink;
import dev.secsort.error.Messages;
import dev.secsort.key.KeyEncoder;
import dev.secsort.key.KeyFormat;
import dev.secsort.key.Reading;
import dev.secsort.key.Tally;
import dev.secsort.sort.Records;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns rows into sort records, and tallies their key values. Not thread-safe. */
public final class RowEncoder {
  /**
   * What is wrong with a row.
   *
   * @param rejectable false if the fault may lie with a type that was chosen from a sample
   */
  public record Fault(String reason, boolean rejectable) {}

  private final Key[] keys;
  private final int groupKeys;
  private final int fieldsNeeded;
  private final RowFormat format;
  private final @Nullable ListFormat list;
  private final boolean distinct;
  private final ByteSink written = new ByteSink();
  private @Nullable Fault fault;
  private int file;

  public RowEncoder(RowSchema schema) {
    keys = new Key[schema.keys().size()];
    for (int i = 0; i < keys.length; i++) {
      KeyColumn column = schema.keys().get(i);
      keys[i] = new Key(column, KeyEncoder.of(column.rule(), schema.spellings()));
    }
    groupKeys = schema.groupKeys();
    fieldsNeeded = schema.fieldsNeeded();
    format = schema.format();
    list = schema.list();
    distinct = schema.distinct();
  }

  /** Sets the file that examples are said to come from. */
  public void enterFile(int index) {
    file = index;
  }

  public List<Tally> tallies() {
    return Arrays.stream(keys).map(key -> key.tally).toList();
  }

  /** Appends the row's record, or returns its fault and leaves the sink in need of cutting back. */
  public @Nullable Fault encode(RowScanner row, ByteSink out) {
    if (row.fieldCount() < fieldsNeeded) {
      return tooShort(row);
    }
    int start = Records.begin(out);
    int groupEnd = out.size();
    for (int i = 0; i < keys.length; i++) {
      keys[i].write(row, out);
      groupEnd = i < groupKeys ? out.size() : groupEnd;
    }
    if (fault != null) {
      Fault found = fault;
      fault = null;
      return found;
    }
    if (distinct) {
      written.clear();
      format.write(row, written);
      KeyFormat.writeText(written.bytes(), 0, written.size(), out);
    }
    int keyEnd = out.size();
    writePayload(row, out);
    Records.end(out, start, groupEnd, keyEnd);
    return null;
  }

  private void writePayload(RowScanner row, ByteSink out) {
    if (list == null) {
      format.write(row, out);
      return;
    }
    list.writeOpening(row, out);
    int itemStart = out.size();
    format.write(row, out);
    list.finishItem(out, itemStart);
  }

  private Fault tooShort(RowScanner row) {
    String has = Messages.count(row.fieldCount(), "field");
    return new Fault("the row has " + has + ", but column " + fieldsNeeded + " is needed", true);
  }

  private final class Key {
    final KeyColumn column;
    final KeyEncoder encoder;
    final int index;
    final Reading reading;
    final Tally tally = new Tally();

    Key(KeyColumn column, KeyEncoder encoder) {
      this.column = column;
      this.encoder = encoder;
      index = column.index();
      reading = column.rule().reading();
    }

    void write(RowScanner row, ByteSink out) {
      row.selectValue(index);
      int fit = encoder.write(row.bytes(), row.from(), row.to(), out);
      if (tally.add(fit) || !reading.accepts(fit)) {
        noteUnusual(row, fit);
      }
    }

    private void noteUnusual(RowScanner row, int fit) {
      String value = Messages.quote(row.bytes(), row.from(), row.to());
      tally.keepExample(fit, new Tally.Example(value, file, row.line()));
      boolean stated = column.statedType() != null;
      if (!reading.accepts(fit) && (fault == null || (fault.rejectable() && !stated))) {
        fault = new Fault(column.misfit(value), stated);
      }
    }
  }
}
