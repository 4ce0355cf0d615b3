package dev.secsort.internal.job.write;

import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.storage.Section;
import java.io.Serializable;

/**
 * Formatted output for a stretch of the order, whose first and last groups may go on in its
 * neighbours. A collected line is not closed at the end of either section of rows.
 *
 * @param opening what starts the first group's line, if rows are collected
 * @param firstGroup the first group's rows or items
 * @param laterGroups all other groups
 */
public record Piece(
    Section opening,
    Section firstGroup,
    Section laterGroups,
    Edge first,
    Edge last,
    long groups,
    long largestGroup,
    RowCount written)
    implements Serializable {

  /** A group at one end, and how many of its rows the piece has. */
  public record Edge(String groupId, long rows) implements Serializable {}
}
