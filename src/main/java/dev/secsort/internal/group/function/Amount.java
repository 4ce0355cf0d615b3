package dev.secsort.internal.group.function;

import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.order.Decimal;
import dev.secsort.internal.order.DecimalKeys;
import dev.secsort.internal.order.KeyFormat;
import dev.secsort.internal.order.KeyRule;
import dev.secsort.internal.order.KeyType;
import dev.secsort.internal.order.ValueFormat;
import dev.secsort.internal.sort.FieldView;
import dev.secsort.internal.sort.Records;
import java.io.Serializable;

/**
 * Where a record has a number, or a time, to compute with. A time counts as its seconds since 1970.
 *
 * @param field holds its key; or {@link #ORDER_KEY}
 * @param descending that key's bytes are inverted
 * @param decimalsField holds how many decimals it was written with; or {@link #FEWEST_DECIMALS}
 * @param mark the decimal mark of what is computed from it
 */
public record Amount(int field, boolean isTime, boolean descending, int decimalsField, char mark)
    implements Serializable {
  /** It is the first order key, and so needs no field. */
  public static final int ORDER_KEY = -1;

  /** How it was written does not matter. */
  public static final int FEWEST_DECIMALS = -1;

  /** For a column of numbers or times that is encoded by this rule. */
  public static Amount of(KeyRule rule, int field, int decimalsField) {
    boolean isTime = rule.format().type() == KeyType.TIME;
    char mark = rule.format() == ValueFormat.COMMA ? ',' : '.';
    return new Amount(
        field, isTime, rule.descending(), isTime ? FEWEST_DECIMALS : decimalsField, mark);
  }

  /** Says whether there is a value, or else a null. */
  boolean read(FieldView row, Decimal into) {
    byte[] bytes = row.bytes();
    if (field == ORDER_KEY) {
      if (!readOrderKey(bytes, row.record(), into)) {
        return false;
      }
    } else if (row.isEmpty(field) || !readKey(bytes, row.from(field), into)) {
      return false;
    }
    if (decimalsField != FEWEST_DECIMALS && !row.isEmpty(decimalsField)) {
      into.padTo((int) (Words.bigEndian(bytes, row.from(decimalsField)) >>> 48));
    }
    return true;
  }

  /** The same for the first order key, which needs no fields to be found. */
  public boolean readOrderKey(byte[] bytes, int record, Decimal into) {
    return readKey(bytes, orderKeyOf(bytes, record), into);
  }

  boolean isNull(FieldView row) {
    return field == ORDER_KEY
        ? KeyFormat.isNull(row.bytes()[orderKeyOf(row.bytes(), row.record())])
        : isNull(row, field);
  }

  /** For any field that holds a key. It is empty if a join found no match. */
  static boolean isNull(FieldView row, int keyField) {
    return row.isEmpty(keyField) || KeyFormat.isNull(row.bytes()[row.from(keyField)]);
  }

  private static int orderKeyOf(byte[] bytes, int record) {
    return Records.keyStart(bytes, record) + Records.groupLength(bytes, record);
  }

  private boolean readKey(byte[] bytes, int at, Decimal into) {
    if (KeyFormat.isNull(bytes[at])) {
      return false;
    } else if (isTime) {
      KeyFormat.readTime(bytes, at, descending ? -1 : 0, into);
    } else {
      DecimalKeys.read(bytes, at, descending ? -1 : 0, into);
    }
    return true;
  }
}
