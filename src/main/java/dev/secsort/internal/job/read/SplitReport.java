package dev.secsort.internal.job.read;

import dev.secsort.internal.job.plan.Split;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.storage.Section;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What reading one split found. If the split continues a file, its lines are counted from 0.
 *
 * @param encoded the rows that became records
 * @param emptyRows the lines that were dropped: only delimiters, comments, or the header again
 * @param rejects the rejected rows, as {@link Rejects} wrote them
 */
public record SplitReport(
    Split split,
    Span span,
    long rowsRead,
    RowCount encoded,
    long emptyRows,
    long rowsRejected,
    List<Section> rejects,
    List<Tally> tallies,
    @Nullable Failure failure)
    implements Serializable {

  /** Where the split's first row starts, and where the row after its last does. */
  public record Span(long startOffset, long endOffset, long endLine) implements Serializable {}

  /** The bad row at which reading stopped. */
  public record Failure(int file, long line, String reason) implements Serializable {}
}
