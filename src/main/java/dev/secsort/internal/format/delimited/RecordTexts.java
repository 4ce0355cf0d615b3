package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.order.KeyDecoder;
import dev.secsort.internal.sort.Records;
import org.jspecify.annotations.Nullable;

/**
 * Finds the text of a batch of records, a stretch of one {@link KeyDerivedText} form at a time. Not
 * thread-safe.
 */
final class RecordTexts {
  /** What a record's text is. */
  enum Form {
    WHOLE_ROW,
    /** A row from its first delimiter on. */
    REST_OF_ROW,
    /** A row's second and last field, or a list's item. */
    VALUE
  }

  private static final int NO_DELIMITER = 0x100;

  private final boolean isList;
  private final @Nullable KeyDecoder valueDecoder;
  private final int delimiter;

  /** 1 where a record with no payload is written from its key, else 0. */
  private final int shortestPayload;

  private final long[] spans = new long[Slices.MOST_ROWS];

  private byte[] bytes = {};
  private int[] records = {};
  private int batchEnd;

  private Slices texts = Slices.EMPTY;
  private Form form = Form.VALUE;
  private int stretchEnd;

  RecordTexts(@Nullable KeyDerivedText derived, boolean isList) {
    this.isList = isList;
    valueDecoder = derived == null ? null : derived.value();
    delimiter = derived == null ? NO_DELIMITER : derived.delimiter();
    shortestPayload = valueDecoder == null ? 0 : 1;
  }

  void startBatch(byte[] newBytes, int[] newRecords, int end) {
    bytes = newBytes;
    records = newRecords;
    batchEnd = end;
    stretchEnd = 0;
  }

  /** Moves on to the stretch that holds a row of the batch, and returns where that ends. */
  int moveTo(int row) {
    if (row < stretchEnd) {
      return stretchEnd;
    }
    if (valueDecoder != null && Records.payloadLength(bytes, records[row]) == 0) {
      form = Form.VALUE;
      stretchEnd = valueDecoder.loadValues(bytes, records, row, batchEnd);
      texts = valueDecoder.values(bytes, row, stretchEnd);
      return stretchEnd;
    }
    if (isList) {
      form = Form.VALUE;
      stretchEnd = findItems(row);
    } else {
      form = lacksGroup(records[row]) ? Form.REST_OF_ROW : Form.WHOLE_ROW;
      stretchEnd = findRows(row, form == Form.REST_OF_ROW);
    }
    texts = new Slices(bytes, spans, 0);
    return stretchEnd;
  }

  /** The stretch's texts, by their rows in the batch. */
  Slices slices() {
    return texts;
  }

  int batchEnd() {
    return batchEnd;
  }

  Form form() {
    return form;
  }

  private int findItems(int from) {
    int row = from;
    for (; row < batchEnd && Records.payloadLength(bytes, records[row]) >= shortestPayload; row++) {
      int item = ListFormat.itemStart(bytes, Records.payloadStart(bytes, records[row]));
      spans[row] = Slices.span(item, Records.next(bytes, records[row]));
    }
    return row;
  }

  private int findRows(int from, boolean lackGroup) {
    for (int row = from; row < batchEnd; row++) {
      int record = records[row];
      if (Records.payloadLength(bytes, record) < shortestPayload
          || lacksGroup(record) != lackGroup) {
        return row;
      }
      spans[row] = Slices.span(Records.payloadStart(bytes, record), Records.next(bytes, record));
    }
    return batchEnd;
  }

  private boolean lacksGroup(int record) {
    return Records.payloadLength(bytes, record) == 0
        || bytes[Records.payloadStart(bytes, record)] == delimiter;
  }
}
