package dev.secsort.internal.group;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.sort.FieldView;
import dev.secsort.internal.sort.Page;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.sort.Records;
import java.util.Arrays;
import java.util.Map;

/**
 * Looks up the rows of groups by rank. It keeps the last page that it read, so each series of
 * nearby ranks should have a reader of its own. Not thread-safe.
 */
public final class GroupReader {
  private final FieldView row = new FieldView();
  private final int[] batch = new int[Slices.MOST_ROWS];
  private final ByteSink page = new ByteSink(0);
  private GroupRows.Pages pageOwner = GroupRows.NO_PAGES;
  private int[] pageRecords = new int[Slices.MOST_ROWS];
  private long pageFrom;
  private long pageTo;

  /** The last row found is at this place of these records, and more follow up to the end. */
  private byte[] bytes = {};

  private int[] records = {};
  private int place;
  private int end;

  /** A row's fields, which are valid until this reader moves. */
  public FieldView fieldsAt(GroupRows group, long rank) {
    moveTo(group, rank);
    return row.load(bytes, records[place]);
  }

  /** Finds a row's record, for {@link #bytes} and {@link #record} to give. */
  public void moveTo(GroupRows group, long rank) {
    if (rank >= group.pagedRows) {
      bytes = group.bytes;
      records = group.records;
      place = group.from + (int) (rank - group.pagedRows);
      end = group.to;
    } else {
      moveToPage(group, rank);
    }
  }

  public byte[] bytes() {
    return bytes;
  }

  public int record() {
    return records[place];
  }

  @SuppressWarnings("ReferenceEquality")
  private void moveToPage(GroupRows group, long rank) {
    if (group.pages != pageOwner || rank < pageFrom || rank >= pageTo) {
      pageOwner = group.pages;
      load(pageOwner.holding(rank));
    }
    bytes = page.bytes();
    records = pageRecords;
    place = (int) (rank - pageFrom);
    end = (int) (pageTo - pageFrom);
  }

  private void load(Map.Entry<Long, Page> found) {
    int length = found.getValue().length();
    byte[] content = page.reserve(length);
    found.getValue().copyTo(content, 0);
    int count = 0;
    for (int at = 0; at < length; at = Records.next(content, at)) {
      if (count == pageRecords.length) {
        pageRecords = Arrays.copyOf(pageRecords, 2 * count);
      }
      pageRecords[count++] = at;
    }
    pageFrom = found.getKey();
    pageTo = pageFrom + count;
  }

  /** Hands on the records from one rank up to another, in batches. */
  public void replay(GroupRows group, long from, long to, RecordSink sink) {
    for (long rank = from; rank < to; ) {
      moveTo(group, rank);
      int count = (int) Math.min(to - rank, Math.min(end - place, batch.length));
      if (place + count <= batch.length) {
        sink.acceptAll(bytes, records, place, place + count);
      } else {
        System.arraycopy(records, place, batch, 0, count);
        sink.acceptAll(bytes, batch, 0, count);
      }
      rank += count;
    }
  }
}
