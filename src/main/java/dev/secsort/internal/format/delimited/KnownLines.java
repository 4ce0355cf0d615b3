package dev.secsort.internal.format.delimited;

import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * The lines of one file that are known to start inside or outside quotes. A {@link RowFinder} looks
 * back no further than the nearest. Any number of threads may share it.
 */
final class KnownLines implements Serializable {
  private static final long serialVersionUID = 1;

  /** The offset where a line starts, and whether a quoted field is open there. */
  record Line(long start, boolean isInsideQuotes) {}

  private final ConcurrentSkipListMap<Long, Boolean> insideAt = new ConcurrentSkipListMap<>();

  void add(Line line) {
    insideAt.put(line.start(), line.isInsideQuotes());
  }

  /** The last known line that starts at or before an offset; at worst, the first of the data. */
  Line nearest(long offset, long dataStart) {
    Map.Entry<Long, Boolean> known = insideAt.floorEntry(offset);
    return known == null ? new Line(dataStart, false) : new Line(known.getKey(), known.getValue());
  }
}
