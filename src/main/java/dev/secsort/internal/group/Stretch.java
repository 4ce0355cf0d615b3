package dev.secsort.internal.group;

/**
 * One task's share of a group that is cut. The summaries are its own to change.
 *
 * @param group all of the group, of which any row can be looked up
 * @param from the rank, counted from 0, of the stretch's first row
 * @param to one more than the rank of its last row
 * @param before sums up the rows before it
 * @param after sums up the rows after it
 * @param total sums up the whole group
 */
public record Stretch(
    GroupRows group, long from, long to, Summary before, Summary after, Summary total) {}
