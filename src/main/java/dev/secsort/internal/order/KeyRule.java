package dev.secsort.internal.order;

import java.io.Serializable;

/**
 * Everything that decides how one column's values are ordered.
 *
 * @param inferred the user stated no type, so text values are surveyed to confirm the choice
 * @param keepsSpellingsApart values that are equal but written differently get different keys
 */
public record KeyRule(
    ValueFormat format,
    boolean inferred,
    boolean descending,
    boolean nullsFirst,
    boolean keepsSpellingsApart)
    implements Serializable {

  /** The mask that gives a key's bytes their direction. */
  long flip() {
    return descending ? -1 : 0;
  }
}
