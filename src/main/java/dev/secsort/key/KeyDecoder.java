package dev.secsort.key;

import dev.secsort.bytes.ByteSink;
import dev.secsort.bytes.Words;
import dev.secsort.sort.BatchBuilder;
import dev.secsort.sort.Records;
import org.jspecify.annotations.Nullable;

/**
 * Gives a value's text back from its key, so that a record need not hold both. It serves only where
 * {@link KeyEncoder#append} has said so: text that needs no escapes, and plainly written integers.
 */
public record KeyDecoder(boolean isInteger, long flip) {
  /** How much longer than its key a value can be: a sign and 15 digits, against two bytes. */
  public static final int MOST_GROWTH = 14;

  /** There is one for numbers, and for ascending text. */
  public static @Nullable KeyDecoder of(KeyRule rule) {
    boolean isNumber = rule.reading().type() == KeyType.NUMBER;
    return isNumber || (rule.reading() == Reading.TEXT && !rule.descending())
        ? new KeyDecoder(isNumber, rule.flip())
        : null;
  }

  /**
   * Writes the text of a record's only group key. A null has none. A key that cannot be decoded
   * gives bytes of no use, which no record of its group asks for.
   */
  public void writeGroup(byte[] bytes, int record, ByteSink out) {
    int key = Records.keyStart(bytes, record);
    int length = Records.groupLength(bytes, record);
    if (!KeyFormat.isNull(bytes[key]) && length <= BatchBuilder.ROOM) {
      out.resize(put(bytes, key, key + length, out.reserve(length + MOST_GROWTH), out.size()));
    }
  }

  /** Puts the text of a record's only order key, and returns where that ends. */
  public int putValue(byte[] bytes, int record, byte[] target, int at) {
    int key = Records.keyStart(bytes, record) + Records.groupLength(bytes, record);
    return put(bytes, key, Records.payloadStart(bytes, record), target, at);
  }

  private int put(byte[] keys, int from, int to, byte[] target, int at) {
    if (isInteger) {
      return DecimalFormat.putInteger(keys, from, flip, target, at);
    }
    int length = to - from - KeyFormat.TEXT_FRAME;
    Words.copyShort(keys, from + 1, target, at, length);
    return at + length;
  }
}
