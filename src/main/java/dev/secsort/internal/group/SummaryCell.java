package dev.secsort.internal.group;

/**
 * A summary is its group's first record as it was read, extended by fields that each start with one
 * of these bytes. A long one goes on in further such records.
 */
public final class SummaryCell {
  /** The text of one column. */
  public static final byte VALUE = 0;

  /** Starts a column that is a list, with its first item. */
  public static final byte FIRST_ITEM = 1;

  public static final byte NEXT_ITEM = 2;

  /** Follows the last column, and has no text. */
  public static final byte END = 3;

  private SummaryCell() {}
}
