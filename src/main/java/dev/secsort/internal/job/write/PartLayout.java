package dev.secsort.internal.job.write;

import dev.secsort.internal.format.OutputFormat;
import dev.secsort.internal.group.Accounts;
import dev.secsort.internal.job.finish.Segment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Puts segments, in their order, into parts, and adds up their accounts. */
final class PartLayout {
  private final OutputFormat format;
  private final long partBytes;
  private final Accounts accounts = new Accounts();
  private final List<List<Part.Chunk>> parts = new ArrayList<>();
  private long bytesInPart;

  /** A new part starts between groups once {@code partBytes} are reached. */
  PartLayout(OutputFormat format, long partBytes, List<Segment> segments) {
    this.format = format;
    this.partBytes = partBytes;
    startPart();
    List<Segment.Written> cutGroup = new ArrayList<>();
    for (Segment segment :
        segments.stream().sorted(Comparator.comparingInt(Segment::place)).toList()) {
      if (segment instanceof Segment.Written stretch) {
        if (!cutGroup.isEmpty() && cutGroup.get(0).group() != stretch.group()) {
          takeCutGroup(cutGroup);
        }
        cutGroup.add(stretch);
      } else {
        takeCutGroup(cutGroup);
        accounts.add(segment.accounts());
        append(List.of(new Part.Stored(((Segment.Groups) segment).text(), false)));
      }
    }
    takeCutGroup(cutGroup);
  }

  /** Combines the stretches of one group, and empties the list. */
  private void takeCutGroup(List<Segment.Written> stretches) {
    Accounts ofGroup = new Accounts();
    List<Part.Chunk> chunks = new ArrayList<>();
    for (Segment.Written stretch : stretches) {
      ofGroup.add(stretch.accounts());
      Segment.Text text = stretch.text();
      if (text != null) {
        chunks.add(
            chunks.isEmpty()
                ? new Part.Stored(text.opening(), false)
                : new Part.Text(format.separator()));
        chunks.add(new Part.Stored(text.rows(), false));
      }
    }
    if (!chunks.isEmpty()) {
      chunks.add(new Part.Text(format.closing()));
    }
    ofGroup.countAsOneGroup();
    accounts.add(ofGroup);
    append(chunks);
    stretches.clear();
  }

  private void append(List<Part.Chunk> wholeGroups) {
    long length = wholeGroups.stream().mapToLong(Part.Chunk::length).sum();
    if (length > 0 && bytesInPart >= partBytes) {
      startPart();
    }
    wholeGroups.stream()
        .filter(chunk -> chunk.length() > 0)
        .forEach(parts.get(parts.size() - 1)::add);
    bytesInPart += length;
  }

  private void startPart() {
    parts.add(new ArrayList<>(List.of(new Part.Text(format.header()))));
    bytesInPart = 0;
  }

  Accounts accounts() {
    return accounts;
  }

  /** There is always at least one. */
  List<Part> parts() {
    return IntStream.range(0, parts.size())
        .mapToObj(index -> Part.of(index, parts.get(index)))
        .toList();
  }
}
