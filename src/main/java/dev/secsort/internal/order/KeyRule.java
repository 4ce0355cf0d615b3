package dev.secsort.internal.order;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides how one column's values are ordered.
 *
 * @param locale whose collation it is, for {@link ValueFormat#COLLATE}
 * @param inferred the user stated no type, so text values are surveyed to confirm the choice
 * @param keepsSpellingsApart values that are equal but written differently get different keys
 */
public record KeyRule(
    ValueFormat format,
    @Nullable String locale,
    boolean inferred,
    boolean descending,
    boolean nullsFirst,
    boolean keepsSpellingsApart)
    implements Serializable {

  public KeyRule withFormat(ValueFormat other) {
    return new KeyRule(other, locale, inferred, descending, nullsFirst, keepsSpellingsApart);
  }

  /** The mask that gives a key's bytes their direction. */
  long flip() {
    return descending ? -1 : 0;
  }
}
