package dev.secsort.internal.job.finish;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.secsort.internal.format.delimited.LineWriter;
import dev.secsort.internal.format.delimited.RowSchema;
import dev.secsort.internal.job.write.Piece;
import dev.secsort.internal.sort.KeyWatch;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.storage.Section;
import dev.secsort.internal.storage.SectionWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/** Streams sorted records into a {@link Piece}. No group and no line is ever held whole. */
public final class PieceWriter implements RecordSink, AutoCloseable {
  /** A longer group key is told from others by its digest, to keep reports small. */
  private static final int LONGEST_PLAIN_ID = 256;

  private final SectionWriter file;
  private final LineWriter lines;
  private final KeyWatch watch = new KeyWatch();
  private final RowCount written = new RowCount();
  private final List<Section> sections = new ArrayList<>();

  private final int[] single = new int[1];
  private String firstGroupId = "";
  private long firstGroupRows;
  private long groups;
  private long largestGroup;
  private long rowsInGroup;

  public PieceWriter(SectionWriter file, RowSchema schema) {
    this.file = file;
    lines = new LineWriter(file, schema);
  }

  @Override
  public void accept(byte[] bytes, int record) {
    single[0] = record;
    acceptAll(bytes, single, 0, 1);
  }

  @Override
  public void acceptAll(byte[] bytes, int[] records, int from, int to) {
    written.acceptAll(bytes, records, from, to);
    lines.startBatch(bytes, records, to);
    int start = from;
    while (start < to) {
      if (watch.startsGroup(bytes, records[start])) {
        startGroup(bytes, records[start]);
      }
      int end = watch.endOfGroup(bytes, records, start, to);
      lines.write(start, end, rowsInGroup == 0);
      rowsInGroup += end - start;
      start = end;
    }
  }

  @Override
  public void acceptAgain(byte[] bytes, int record, long times) {
    written.acceptAgain(bytes, record, times);
    lines.repeatLast(times);
    rowsInGroup += times;
  }

  private void startGroup(byte[] bytes, int record) {
    endGroup();
    if (groups > 1) {
      lines.closeGroup();
    }
    lines.startGroup(bytes, record);
    if (groups++ == 0) {
      firstGroupId = groupId();
      sections.add(file.cut());
    }
  }

  private void endGroup() {
    long rows = rowsInGroup;
    rowsInGroup = 0;
    largestGroup = Math.max(largestGroup, rows);
    if (groups == 1) {
      firstGroupRows = rows;
      sections.add(file.cut());
    }
  }

  private String groupId() {
    byte[] key = watch.current();
    return key.length <= LONGEST_PLAIN_ID
        ? "=" + new String(key, ISO_8859_1)
        : "#" + DigestUtils.sha256Hex(key);
  }

  /** Closes the file. There is no piece if there were no records. */
  public Optional<Piece> finish() {
    if (groups == 0) {
      return Optional.empty();
    }
    Piece.Edge last = new Piece.Edge(groupId(), rowsInGroup);
    endGroup();
    Section laterGroups = file.cut();
    file.close();
    Piece.Edge first = new Piece.Edge(firstGroupId, firstGroupRows);
    return Optional.of(
        new Piece(
            sections.get(0),
            sections.get(1),
            laterGroups,
            first,
            last,
            groups,
            largestGroup,
            written));
  }

  @Override
  public void close() {
    file.close();
  }
}
