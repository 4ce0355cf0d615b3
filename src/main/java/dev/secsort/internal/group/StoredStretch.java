package dev.secsort.internal.group;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.sort.Records;
import dev.secsort.internal.storage.Parcel;
import dev.secsort.internal.storage.Section;
import dev.secsort.internal.storage.SectionWriter;
import dev.secsort.internal.storage.Workspace;
import java.io.Serializable;
import java.util.TreeMap;

/**
 * A stretch of a cut group, as it reached a {@link WholeGroupOperator}: its records, in a work file
 * that any task can read, and that operator's summary of them.
 */
public record StoredStretch(
    String path, long rows, int longestRow, Parcel<Index> index, Parcel<Summary> summary)
    implements Serializable {
  /** The pages, each under the number of its first row. */
  record Index(TreeMap<Long, Section> pages) implements Serializable {}

  /** Stores and sums up records as they come. */
  public static final class Writer implements RecordSink, AutoCloseable {
    private final Summary summary;
    private final Workspace workspace;
    private final Workbench bench;
    private final String path;
    private final SectionWriter file;
    private final TreeMap<Long, Section> pages = new TreeMap<>();
    private long rows;
    private int longestRow;
    private long pagedRows;

    public Writer(WholeGroupOperator operator, Workspace workspace, Workbench bench) {
      summary = operator.newSummary();
      this.workspace = workspace;
      this.bench = bench;
      path = workspace.newPath("stretch");
      file = new SectionWriter(path);
    }

    @Override
    public void accept(byte[] bytes, int record) {
      acceptAll(bytes, new int[] {record}, 0, 1);
    }

    @Override
    public void acceptAll(byte[] bytes, int[] records, int from, int to) {
      summary.acceptAll(bytes, records, from, to);
      ByteSink out = file.sink();
      int pageBytes = bench.sizes().pageBytes();
      for (int row = from; row < to; row++) {
        int size = Records.size(bytes, records[row]);
        out.append(bytes, records[row], size);
        longestRow = Math.max(longestRow, size);
        rows++;
        if (out.size() >= pageBytes) {
          endPage();
        }
      }
    }

    private void endPage() {
      if (rows > pagedRows) {
        bench.accounts().addSpilled(file.sink().size());
        pages.put(pagedRows, file.cut());
        pagedRows = rows;
      }
    }

    public StoredStretch finish() {
      endPage();
      file.close();
      return new StoredStretch(
          path,
          rows,
          longestRow,
          Parcel.of(Index.class, new Index(pages), workspace),
          Parcel.of(Summary.class, summary, workspace));
    }

    @Override
    public void close() {
      file.close();
    }
  }
}
