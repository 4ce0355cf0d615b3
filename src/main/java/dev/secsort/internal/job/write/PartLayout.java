package dev.secsort.internal.job.write;

import dev.secsort.internal.format.delimited.ListFormat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins pieces into parts, mending and counting the groups that span pieces. */
final class PartLayout {
  private final Part.Text header;
  private final Part.Text separator;
  private final Part.Text closing;
  private final long partBytes;
  private final List<Part> parts = new ArrayList<>();
  private List<Part.Chunk> chunks = new ArrayList<>();
  private long bytesInPart;

  /** The last group so far, with all its rows so far. */
  private Piece.@Nullable Edge open;

  private long groups;
  private long largestGroup;

  /** A new part starts between groups once {@code partBytes} are reached. */
  PartLayout(byte[] headerLine, @Nullable ListFormat list, long partBytes) {
    header = new Part.Text(headerLine);
    separator = new Part.Text(list == null ? new byte[0] : list.separator());
    closing = new Part.Text(list == null ? new byte[0] : list.closing());
    this.partBytes = partBytes;
    chunks.add(header);
  }

  void add(Piece piece) {
    Piece.Edge first = piece.first();
    if (open != null && open.groupId().equals(first.groupId())) {
      append(separator);
      first = new Piece.Edge(first.groupId(), open.rows() + first.rows());
      groups--;
    } else {
      endGroup();
      append(new Part.Stored(piece.opening(), false));
    }
    append(new Part.Stored(piece.firstGroup(), piece.groups() == 1));
    open = first;
    if (piece.groups() > 1) {
      endGroup();
      append(new Part.Stored(piece.laterGroups(), true));
      open = piece.last();
    }
    groups += piece.groups();
    largestGroup = Math.max(largestGroup, Math.max(first.rows(), piece.largestGroup()));
  }

  /** Closes the open group, which another follows. */
  private void endGroup() {
    if (open == null) {
      return;
    }
    append(closing);
    if (bytesInPart >= partBytes) {
      parts.add(new Part(parts.size(), chunks));
      chunks = new ArrayList<>(List.of(header));
      bytesInPart = 0;
    }
  }

  private void append(Part.Chunk chunk) {
    if (chunk.length() > 0) {
      chunks.add(chunk);
      bytesInPart += chunk.length();
    }
  }

  /** There is always at least one part. */
  List<Part> finish() {
    if (open != null) {
      append(closing);
    }
    parts.add(new Part(parts.size(), chunks));
    return parts;
  }

  long groups() {
    return groups;
  }

  long largestGroup() {
    return largestGroup;
  }
}
