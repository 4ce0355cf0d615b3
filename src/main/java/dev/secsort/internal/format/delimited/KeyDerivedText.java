package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.RecordShape;
import dev.secsort.internal.order.KeyDecoder;
import dev.secsort.internal.order.KeyRule;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Which of a row's values its payload may leave out, because its key gives them back. For narrow
 * tables that halves what is shuffled.
 *
 * <p>It needs a single group key, which must be a whole row's first field, or open a list. Each
 * batch takes the shortest form that all its rows allow:
 *
 * <pre>
 *                      payload of a row               of a list's item
 * in full              the row                        see {@link ListFormat}
 * without its group    the row from its delimiter on  an empty opening, then the item
 * without either       nothing                        nothing
 * </pre>
 *
 * <p>The forms never clash. A row in full starts with the delimiter only if its group is a null,
 * whose text is empty. A row of one field also leaves nothing, but is bad wherever there is a
 * {@code value}.
 *
 * @param delimiter a line feed, which starts no row, if lines are not split
 * @param value is there if a row's second field, or a list's item, is the only order key
 */
record KeyDerivedText(KeyDecoder group, @Nullable KeyDecoder value, byte delimiter) {
  /** The same, as it is planned. A decoder serves one thread. */
  record Form(KeyRule group, @Nullable KeyRule value, byte delimiter) implements Serializable {
    KeyDerivedText open() {
      return new KeyDerivedText(
          KeyDecoder.of(group), value == null ? null : KeyDecoder.of(value), delimiter);
    }
  }

  static @Nullable Form formOf(OutputLayout layout, RecordShape records) {
    byte[] delimiter = layout.dialect().delimiterBytes();
    if (records.groupKeys() != 1 || records.repeats() == RecordShape.Repeats.BY_PAYLOAD) {
      return null;
    }
    KeyColumn first = records.keys().get(0);
    boolean startsRow =
        layout.line().isJust(LineFormat.Source.WHOLE_ROW, 0)
            && first.index() == 0
            && layout.heading().hasDelimitedRows()
            && delimiter.length <= 1
            && !layout.dialect().splitsOnBlanks();
    return KeyDecoder.serves(first.rule()) && (startsRow || layout.list() != null)
        ? new Form(
            first.rule(),
            valueOf(layout, records),
            delimiter.length == 0 ? (byte) '\n' : delimiter[0])
        : null;
  }

  private static @Nullable KeyRule valueOf(OutputLayout layout, RecordShape records) {
    if (records.keys().size() != 2 || records.repeats() == RecordShape.Repeats.BY_KEY) {
      return null;
    }
    KeyColumn order = records.keys().get(1);
    boolean isTheRest =
        layout.list() == null
            ? order.index() == 1
            : layout.line().isJust(LineFormat.Source.VALUE, order.index());
    return isTheRest && KeyDecoder.serves(order.rule()) ? order.rule() : null;
  }
}
