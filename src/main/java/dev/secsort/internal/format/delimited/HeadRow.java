package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.storage.Content;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One of a file's first rows, which are few enough to hold as Strings.
 *
 * @param raw the row's bytes, without its line break
 */
@SuppressWarnings("ArrayRecordComponent")
public record HeadRow(long line, long nextLine, long nextOffset, byte[] raw, List<String> fields)
    implements Serializable {

  /** Says whether to read another row. */
  public interface Until {
    boolean isEnough(List<HeadRow> rows, long bytesRead);
  }

  /**
   * Reads the rows from {@code offset} on that are not empty. A bad row ends the list, and is left
   * for the run to report, unless it is the first.
   */
  public static List<HeadRow> read(Content content, long offset, Dialect dialect, Until until)
      throws IOException, BadRowException {
    RowScanner scanner = new RowScanner(dialect, RowScanner.MOST_FIELDS, 4 << 10);
    scanner.start(content, offset, 1);
    List<HeadRow> rows = new ArrayList<>();
    long bytesRead = 0;
    try {
      while (!until.isEnough(rows, bytesRead) && scanner.next()) {
        if (!scanner.rows().isEmpty(0)) {
          rows.add(of(scanner));
          bytesRead += rows.get(rows.size() - 1).raw.length;
        }
      }
    } catch (BadRowException e) {
      if (rows.isEmpty()) {
        throw e;
      }
    }
    return rows;
  }

  private static HeadRow of(RowScanner scanner) {
    Rows row = scanner.rows();
    List<String> fields = new ArrayList<>();
    for (int field = 0; field < Math.min(row.width(0), RowScanner.MOST_FIELDS); field++) {
      fields.add(row.text(0, field));
    }
    byte[] raw = Arrays.copyOfRange(row.whole().bytes(), row.whole().from(0), row.whole().to(0));
    return new HeadRow(row.line(0), scanner.nextLine(), scanner.nextOffset(), raw, fields);
  }

  /** A line with at most one filled field may be a title. */
  boolean couldBeTitle() {
    return fields.stream().filter(field -> !field.isBlank()).count() <= 1;
  }
}
