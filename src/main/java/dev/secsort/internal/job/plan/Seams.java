package dev.secsort.internal.job.plan;

import dev.secsort.internal.sort.Boundaries;
import dev.secsort.internal.sort.Records;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The groups that may be cut over partitions. Where two partitions meet, only the group of the
 * sampled row that the boundary was drawn from can lie on both sides.
 */
public final class Seams implements Serializable {
  private static final long serialVersionUID = 1;

  /** A group that may be cut: its key, and a number that is the same at all its seams. */
  @SuppressWarnings("ArrayRecordComponent")
  public record CutGroup(int number, byte[] key) implements Serializable {
    public boolean holds(byte[] bytes, int record) {
      int start = Records.keyStart(bytes, record);
      return Arrays.equals(
          bytes, start, start + Records.groupLength(bytes, record), key, 0, key.length);
    }
  }

  /** By the partition that follows the seam. */
  private final Map<Integer, CutGroup> groups = new HashMap<>();

  Seams(Layout layout, Boundaries boundaries) {
    for (int partition = 1; partition < layout.partitions(); partition++) {
      byte[] key = boundaries.groupCutBefore(layout.firstRangeOf(partition));
      CutGroup earlier = groups.get(partition - 1);
      if (key != null) {
        boolean goesOn = earlier != null && Arrays.equals(earlier.key(), key);
        groups.put(partition, earlier != null && goesOn ? earlier : new CutGroup(partition, key));
      }
    }
  }

  boolean cutsAnyGroup() {
    return !groups.isEmpty();
  }

  /** The group that a partition may share with the one before it. */
  public Optional<CutGroup> before(int partition) {
    return Optional.ofNullable(groups.get(partition));
  }
}
