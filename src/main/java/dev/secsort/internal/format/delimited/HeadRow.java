package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.error.SortException;
import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.format.InputFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of a file's first rows, which are few enough to hold as Strings.
 *
 * @param next the file, from the next row on
 * @param raw the row's bytes, without its line break
 */
@SuppressWarnings("ArrayRecordComponent")
record HeadRow(long line, InputFile next, byte[] raw, List<String> fields) {
  private static final int SAMPLE_ROWS = 200;
  private static final int SAMPLE_BYTES = 256 << 10;

  /**
   * Enough of the rows that hold data to judge by. A bad row ends the list, and is left for the run
   * to report, unless it is the first.
   */
  static List<HeadRow> sample(InputFile from, Dialect dialect) {
    return read(from, dialect, SAMPLE_ROWS);
  }

  static @Nullable HeadRow first(InputFile from, Dialect dialect) {
    return read(from, dialect, 1).stream().findFirst().orElse(null);
  }

  private static List<HeadRow> read(InputFile from, Dialect dialect, int most) {
    RowScanner scanner = new RowScanner(dialect, RowScanner.MOST_FIELDS, 4 << 10);
    return from.read(
        content -> {
          scanner.start(content, from.dataStart(), from.firstLine());
          List<HeadRow> rows = new ArrayList<>();
          long bytes = 0;
          try {
            while (rows.size() < most
                && (bytes < SAMPLE_BYTES || rows.size() < 2)
                && scanner.next()) {
              Rows found = scanner.rows();
              if (!found.holdsNoData(0)) {
                InputFile next = from.startingAt(scanner.nextOffset(), scanner.nextLine());
                rows.add(
                    new HeadRow(found.line(0), next, found.whole().toArray(0), fieldsOf(found)));
                bytes += found.whole().length(0);
              }
            }
          } catch (BadRowException e) {
            if (rows.isEmpty()) {
              throw e;
            }
          }
          return rows;
        });
  }

  /** The first row of some text that starts at a line. */
  static HeadRow parse(Line line, byte[] text, Dialect dialect) {
    Rows found = RowScanner.scanAlone(text, dialect);
    List<String> fields = found == null ? List.of(new String(text, UTF_8)) : fieldsOf(found);
    return new HeadRow(line.number(), line.next(), text, fields);
  }

  private static List<String> fieldsOf(Rows row) {
    List<String> fields = new ArrayList<>();
    ByteSink value = new ByteSink();
    for (int field = 0; field < Math.min(row.width(0), RowScanner.MOST_FIELDS); field++) {
      value.clear();
      row.writeValue(row.raw(field), 0, value);
      fields.add(new String(value.bytes(), 0, value.size(), UTF_8));
    }
    return fields;
  }

  int width() {
    return fields.size();
  }

  /** Its width, less the empty fields at its end. */
  int filledWidth() {
    return filledWidth(fields);
  }

  static int filledWidth(List<String> fields) {
    int width = fields.size();
    while (width > 0 && fields.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }

  long filledFields() {
    return fields.stream().filter(field -> !field.isBlank()).count();
  }

  SortException fault(String reason) {
    return next.faultAt(line, reason);
  }
}
