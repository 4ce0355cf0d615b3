package dev.secsort.internal.format;

import java.util.List;
import java.util.OptionalInt;

/**
 * What a job's records hold before the payload that their output format gives them.
 *
 * @param keys the group keys, then the order keys
 * @param distinct the key goes on with the row's text
 * @param firstField if operators read or extend the records, their payload is made of fields, and
 *     the format's own start at this number
 */
public record RecordShape(
    List<KeyColumn> keys, int groupKeys, boolean distinct, OptionalInt firstField) {}
