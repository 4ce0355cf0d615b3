package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.format.InputFile;
import java.util.HashMap;
import java.util.Map;

/**
 * How many of a file's first rows have each number of fields.
 *
 * @param isCutShort a bad row ended the count
 */
record WidthCount(Map<Integer, Integer> rowsByWidth, int rows, boolean isCutShort) {
  static WidthCount of(InputFile from, Dialect dialect, int mostRows, int mostBytes) {
    RowScanner scanner = new RowScanner(dialect, 0, 16 << 10);
    return from.read(
        content -> {
          Map<Integer, Integer> rowsByWidth = new HashMap<>();
          int rows = 0;
          scanner.start(content, from.dataStart(), 1);
          try {
            // Two rows at least: a long first one may be all header.
            while (rows < mostRows
                && scanner.nextBatch(
                    rows < 2 ? scanner.nextOffset() + 1 : from.dataStart() + mostBytes)) {
              Rows batch = scanner.rows();
              for (int row = 0; row < batch.count() && rows < mostRows; row++) {
                if (!batch.holdsNoData(row)) {
                  rows++;
                  rowsByWidth.merge(batch.width(row), 1, Integer::sum);
                }
              }
            }
          } catch (BadRowException e) {
            return new WidthCount(rowsByWidth, rows, true);
          }
          return new WidthCount(rowsByWidth, rows, false);
        });
  }

  int rowsOf(int width) {
    return rowsByWidth.getOrDefault(width, 0);
  }

  boolean splitsMostRows() {
    return rowsOf(1) * 2 < rows;
  }

  /** The share of rows that are split into the commonest number of fields. */
  double regularity() {
    int most = 0;
    for (Map.Entry<Integer, Integer> each : rowsByWidth.entrySet()) {
      most = each.getKey() > 1 ? Math.max(most, each.getValue()) : most;
    }
    return most / (double) Math.max(1, rows);
  }
}
