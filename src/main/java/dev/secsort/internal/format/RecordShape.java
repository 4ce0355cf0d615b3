package dev.secsort.internal.format;

import java.util.List;
import java.util.OptionalInt;

/**
 * What a job's records hold before the payload that their output format gives them.
 *
 * @param keys the group keys, then the order keys
 * @param repeats how they are told from other rows
 * @param firstField if operators read or extend the records, their payload is made of fields, and
 *     the format's own start at this number
 */
public record RecordShape(
    List<KeyColumn> keys, int groupKeys, Repeats repeats, OptionalInt firstField) {
  /** How a job tells repeats from other rows. */
  public enum Repeats {
    NOT_AT_ALL,

    /** The key goes on with the row's text. */
    BY_KEY,

    /** By {@link OutputFormat#identity}, so a payload may leave nothing to its key. */
    BY_PAYLOAD
  }
}
