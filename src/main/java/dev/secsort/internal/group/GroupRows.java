package dev.secsort.internal.group;

import dev.secsort.internal.sort.Page;
import java.util.Map;

/**
 * The records of one group, by rank. The first may be in pages on disk, and the rest are on the
 * heap. One object stands for one group after another.
 */
public final class GroupRows {
  /** Finds the pages of a group's first rows. */
  interface Pages {
    /** The page that holds a rank, under the rank of its first row. */
    Map.Entry<Long, Page> holding(long rank);
  }

  static final Pages NO_PAGES =
      rank -> {
        throw new IndexOutOfBoundsException(rank);
      };

  Pages pages = NO_PAGES;
  long pagedRows;

  byte[] bytes = {};
  int[] records = {};
  int from;
  int to;

  void setPages(Pages newPages, long rows) {
    pages = newPages;
    pagedRows = rows;
  }

  void setRest(byte[] newBytes, int[] newRecords, int newFrom, int newTo) {
    bytes = newBytes;
    records = newRecords;
    from = newFrom;
    to = newTo;
  }

  public long size() {
    return pagedRows + to - from;
  }
}
