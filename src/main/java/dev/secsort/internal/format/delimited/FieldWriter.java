package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.format.GroupWriter;
import dev.secsort.internal.order.KeyDecoder;
import dev.secsort.internal.sort.FieldView;
import dev.secsort.internal.storage.SectionWriter;
import org.jspecify.annotations.Nullable;

/** Writes the records of a {@link FieldOutput}, one at a time. */
abstract class FieldWriter implements GroupWriter {
  /**
   * The fields that hold a group's keys.
   *
   * @param decoder gives the text of a lone key whose field is empty
   */
  record Keys(int firstField, int count, @Nullable KeyDecoder decoder) {}

  final ByteSink out;
  final Dialect dialect;
  final byte[] joiner;
  private final SectionWriter file;
  private final Keys keys;
  private final FieldView row = new FieldView();
  private byte[] bytes = {};
  private int[] records = {};
  private int batchEnd;

  FieldWriter(SectionWriter file, Dialect dialect, Keys keys) {
    this.file = file;
    this.dialect = dialect;
    this.keys = keys;
    out = file.sink();
    joiner = dialect.joiner();
  }

  abstract void writeRow(FieldView fields, boolean isFirst);

  @Override
  public final void startBatch(byte[] newBytes, int[] newRecords, int end) {
    bytes = newBytes;
    records = newRecords;
    batchEnd = end;
  }

  /** Writes each key, and a delimiter after it. */
  final void writeKeys(byte[] source, int record) {
    row.load(source, record);
    for (int field = keys.firstField(); field < keys.firstField() + keys.count(); field++) {
      int start = out.size();
      if (keys.decoder() != null && row.isEmpty(field)) {
        keys.decoder().writeGroup(source, record, out);
      } else {
        row.copy(field, out);
      }
      dialect.quoteIfNeeded(out, start, joiner);
      LineFormat.writeLiteral(joiner, out);
    }
  }

  @Override
  public final void write(int from, int to, boolean areFirst) {
    for (int i = from; i < to; i++) {
      writeRow(row.load(bytes, records[i]), areFirst && i == from);
      if (file.isFull()) {
        file.drainWholeBlocks();
      }
    }
  }

  @Override
  public final void repeatLast(long times) {
    for (long done = 0; done < times; done++) {
      write(batchEnd - 1, batchEnd, false);
    }
  }
}
