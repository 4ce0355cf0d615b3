package dev.secsort.internal.job.record;

import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.PayloadEncoder;
import dev.secsort.internal.format.RowReader;
import dev.secsort.internal.format.Table;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to turn one table's rows into records.
 *
 * @param typed the columns that are read by type: the group keys, the order keys, and then operands
 * @param amounts the places in {@code typed} of those that are computed with
 * @param fields what operators read, in the records' order
 * @param payload gives what follows them
 */
public record RecordSchema(
    Table table,
    List<KeyColumn> typed,
    int groupKeys,
    int keyCount,
    Set<Integer> amounts,
    KeyEnding ending,
    List<RecordField> fields,
    Widths widths,
    PayloadEncoder.Factory payload)
    implements Serializable {
  /**
   * How many fields of a row matter.
   *
   * @param needed a row with fewer is bad
   * @param read so many are told apart, and are empty where a row lacks them
   * @param most a row with values past so many is bad
   */
  public record Widths(int needed, int read, int most) implements Serializable {}

  /**
   * What a key holds after the order keys, in this order.
   *
   * @param side in a join, a byte that puts one side's rows before the other's
   * @param hasTexts the row's texts, for a list that is a sorted set
   */
  public record KeyEnding(@Nullable Byte side, boolean hasTexts) implements Serializable {}

  /**
   * For records that hold no fields and only these keys, which stand for the first of this
   * schema's.
   */
  public RecordSchema withOnlyKeys(List<KeyColumn> keys) {
    return new RecordSchema(
        table,
        keys,
        Math.min(groupKeys, keys.size()),
        keys.size(),
        Set.of(),
        ending,
        List.of(),
        widths,
        payload);
  }

  public RowReader newReader(int readBytes) {
    return table.newReader(widths.read(), readBytes);
  }
}
