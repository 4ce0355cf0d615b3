package dev.secsort.write;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.secsort.bytes.ByteSink;
import dev.secsort.sort.KeyWatch;
import dev.secsort.sort.RecordSink;
import dev.secsort.sort.Records;
import dev.secsort.sort.RowCount;
import dev.secsort.storage.Section;
import dev.secsort.storage.SectionWriter;
import dev.secsort.table.ListFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Streams sorted records into a {@link Piece}. No group and no line is ever held whole. */
final class PieceWriter implements RecordSink, AutoCloseable {
  /** A longer group key is told from others by its digest, to keep reports small. */
  private static final int LONGEST_PLAIN_ID = 256;

  private final SectionWriter file;
  private final ByteSink out;
  private final boolean collects;
  private final ByteSink separator;
  private final ByteSink closing;
  private final KeyWatch watch = new KeyWatch();
  private final RowCount written = new RowCount();
  private final List<Section> sections = new ArrayList<>();

  private String firstGroupId = "";
  private long firstGroupRows;
  private long groups;
  private long largestGroup;
  private long rowsBeforeGroup;

  PieceWriter(String path, @Nullable ListFormat list) {
    file = new SectionWriter(path);
    out = file.sink();
    collects = list != null;
    separator = ByteSink.of(list == null ? new byte[0] : list.separator());
    closing = ByteSink.of(list == null ? new byte[0] : list.closing());
  }

  @Override
  public void accept(byte[] bytes, int record) {
    int start = Records.payloadStart(bytes, record);
    int end = start + Records.payloadLength(bytes, record);
    if (watch.startsGroup(bytes, record)) {
      startGroup(bytes, start);
    } else if (collects) {
      out.append(separator);
    }
    if (collects) {
      int item = ListFormat.itemStart(bytes, start);
      out.append(bytes, item, end - item);
    } else {
      out.append(bytes, start, end - start);
      out.write('\n');
    }
    written.accept(bytes, record);
    file.drainIfFull();
  }

  private void startGroup(byte[] bytes, int payload) {
    endGroup();
    if (groups > 1 && collects) {
      out.append(closing);
    }
    if (collects) {
      int opening = ListFormat.openingStart(bytes, payload);
      out.append(bytes, opening, ListFormat.itemStart(bytes, payload) - opening);
    }
    if (groups++ == 0) {
      firstGroupId = groupId();
      sections.add(file.cut());
    }
  }

  private void endGroup() {
    long rows = written.rows() - rowsBeforeGroup;
    rowsBeforeGroup = written.rows();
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
  Optional<Piece> finish() {
    if (groups == 0) {
      return Optional.empty();
    }
    Piece.Edge last = new Piece.Edge(groupId(), written.rows() - rowsBeforeGroup);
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
