package dev.secsort.internal.job.write;

import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.storage.Section;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What finishing one partition gave.
 *
 * <p>Under a limit, the groups at its two ends may have better rows in other partitions. Their
 * candidates are left as records, and the piece holds only the groups between them.
 *
 * @param lastCandidates none if the partition has only one group
 */
public record PartitionResult(
    int partition,
    List<Section> firstCandidates,
    @Nullable Piece piece,
    List<Section> lastCandidates,
    RowCount dropped,
    long bytesSpilled)
    implements Serializable {}
