package dev.secsort.internal.order;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.sort.BatchBuilder;
import dev.secsort.internal.sort.Records;
import org.jspecify.annotations.Nullable;

/**
 * Gives a value's text back from its key, so that a record need not hold both. It serves only where
 * {@link KeyEncoder#append} has said so: text that needs no escapes, and plainly written integers.
 * Any other key gives bytes of no use, which no record asks for. Not thread-safe.
 */
public final class KeyDecoder {
  private final @Nullable IntegerTexts integers;
  private final long[] spans = new long[Slices.MOST_ROWS];

  private KeyDecoder(@Nullable IntegerTexts integers) {
    this.integers = integers;
  }

  /** There is one for numbers, and for ascending text. */
  public static boolean serves(KeyRule rule) {
    return rule.format().type() == KeyType.NUMBER
        || (rule.format() == ValueFormat.TEXT && !rule.descending());
  }

  public static KeyDecoder of(KeyRule rule) {
    return new KeyDecoder(rule.format().type() == KeyType.NUMBER ? new IntegerTexts(rule) : null);
  }

  /** Writes the text of a record's only group key. A null has none. */
  public void writeGroup(byte[] bytes, int record, ByteSink out) {
    int key = Records.keyStart(bytes, record);
    int length = Records.groupLength(bytes, record);
    if (KeyFormat.isNull(bytes[key]) || length > BatchBuilder.ROOM) {
      return;
    } else if (integers == null) {
      out.append(bytes, key + 1, length - KeyFormat.TEXT_FRAME);
    } else {
      integers.load(0, bytes, key, length);
      integers.decode(0, 1).copy(0, out);
    }
  }

  /**
   * Takes the only order key of rows of a batch, until one has a payload. Returns where it stopped.
   */
  public int loadValues(byte[] bytes, int[] records, int from, int to) {
    int row = from;
    for (; row < to && Records.payloadLength(bytes, records[row]) == 0; row++) {
      int key = Records.keyStart(bytes, records[row]) + Records.groupLength(bytes, records[row]);
      int end = Records.payloadStart(bytes, records[row]);
      if (integers == null) {
        spans[row] = Slices.span(key + 1, end - 1);
      } else {
        integers.load(row, bytes, key, end - key);
      }
    }
    return row;
  }

  /** The text of the values just loaded. It is valid until the next are. */
  public Slices values(byte[] bytes, int from, int to) {
    return integers == null ? new Slices(bytes, spans, 0) : integers.decode(from, to);
  }
}
