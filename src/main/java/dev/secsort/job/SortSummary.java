package dev.secsort.job;

import java.io.Serializable;

/**
 * What a finished file job did. Rows read always equal rows written, rejected and dropped.
 *
 * @param rowsRead data rows; titles, headers and blank lines are not rows
 * @param rowsWritten rows in the result, or that its lists or summaries were made of
 * @param rowsRejected bad rows that went to the rejects file
 * @param rowsDropped rows left out by distinct, head, tail or an inner join, and rows of nothing
 *     but delimiters
 * @param groups groups in the result
 * @param largestGroup the most rows that one group has in the result
 * @param bytesSpilled bytes of encoded rows written to scratch files
 * @param rightRows rows that a join's right side offered as matches; they are in no other count
 * @param rowsUnmatched rows for which a join found no match, whether written or dropped
 */
public record SortSummary(
    long rowsRead,
    long rowsWritten,
    long rowsRejected,
    long rowsDropped,
    long groups,
    long largestGroup,
    long bytesSpilled,
    long rightRows,
    long rowsUnmatched)
    implements Serializable {}
