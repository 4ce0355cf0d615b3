package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.KeyColumn;

import dev.secsort.internal.order.KeyDecoder;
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
public record KeyDerivedText(KeyDecoder group, @Nullable KeyDecoder value, byte delimiter) {

  public static @Nullable KeyDerivedText of(RowSchema schema) {
    byte[] delimiter = schema.dialect().delimiterBytes();
    if (schema.groupKeys() != 1) {
      return null;
    }
    KeyColumn first = schema.keys().get(0);
    boolean startsRow =
        schema.format() instanceof RowFormat.Whole
            && first.index() == 0
            && delimiter.length <= 1
            && !schema.dialect().splitsOnBlanks();
    KeyDecoder group = KeyDecoder.of(first.rule());
    return group != null && (startsRow || schema.list() != null)
        ? new KeyDerivedText(
            group, valueOf(schema), delimiter.length == 0 ? (byte) '\n' : delimiter[0])
        : null;
  }

  private static @Nullable KeyDecoder valueOf(RowSchema schema) {
    if (schema.keys().size() != 2 || schema.distinct()) {
      return null;
    }
    KeyColumn order = schema.keys().get(1);
    boolean isTheRest =
        schema.list() == null ? order.index() == 1 : schema.format().isJust(order.index());
    return isTheRest ? KeyDecoder.of(order.rule()) : null;
  }
}
