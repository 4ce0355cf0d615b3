package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.format.GroupWriter;
import dev.secsort.internal.sort.Records;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.storage.SectionWriter;
import org.jspecify.annotations.Nullable;

/** Writes the records of a {@link TextOutput}: lines, or the items of lists. */
final class LineWriter implements GroupWriter {
  private final SectionWriter file;
  private final ByteSink out;
  private final @Nullable ListFormat list;
  private final @Nullable KeyDerivedText derived;
  private final RecordTexts texts;
  private final ByteSink group = new ByteSink();

  /** What goes before a value: the list's separator, or else the group and a delimiter. */
  private final ByteSink lead;

  private final ByteSink closing;
  private final long[] lineSpans = new long[Slices.MOST_ROWS];
  private @Nullable RowCount written;

  LineWriter(SectionWriter file, @Nullable ListFormat list, @Nullable KeyDerivedText derived) {
    this.file = file;
    out = file.sink();
    this.list = list;
    this.derived = derived;
    texts = new RecordTexts(derived, list != null);
    lead = ByteSink.of(list == null ? new byte[0] : list.separator());
    closing = ByteSink.of(list == null ? new byte[0] : list.closing());
  }

  @Override
  public void countTextsIn(RowCount count) {
    written = count;
  }

  @Override
  public void startBatch(byte[] bytes, int[] records, int end) {
    texts.startBatch(bytes, records, end);
  }

  @Override
  public void openGroup(byte[] bytes, int record) {
    file.drainWholeBlocks();
    group.clear();
    if (derived != null) {
      derived.group().writeGroup(bytes, record, group);
    }
    if (list == null) {
      lead.clear();
      lead.append(group);
      if (derived != null) {
        lead.write(derived.delimiter());
      }
    } else if (derived != null && !ListFormat.carriesOpening(bytes, record)) {
      list.writeOpening(group, out);
    } else {
      int payload = Records.payloadStart(bytes, record);
      int opening = ListFormat.openingStart(bytes, payload);
      out.append(bytes, opening, ListFormat.itemStart(bytes, payload) - opening);
    }
  }

  @Override
  public void closeGroup() {
    if (list != null) {
      out.append(closing);
    }
  }

  @Override
  public void write(int from, int to, boolean areFirst) {
    for (int row = from; row < to; ) {
      int end = Math.min(to, texts.moveTo(row));
      boolean opensList = list != null && areFirst && row == from;
      row = opensList ? putSome(row, row + 1, 0) : putSome(row, end, leadLength());
      file.drainWholeBlocks();
    }
  }

  @Override
  public void repeatLast(long times) {
    int row = texts.batchEnd() - 1;
    for (long left = times; left > 0; left -= Slices.MOST_ROWS) {
      int start = out.size();
      putSome(row, row + 1, leadLength());
      int length = out.size() - start;
      int copies = (int) Math.min(left, Slices.MOST_ROWS);
      for (int made = 1; made < copies; made *= 2) {
        out.write(out.bytes(), start, Math.min(made, copies - made) * length);
      }
      file.drainWholeBlocks();
    }
  }

  private int leadLength() {
    return switch (texts.form()) {
      case WHOLE_ROW -> 0;
      case REST_OF_ROW -> group.size();
      case VALUE -> lead.size();
    };
  }

  /** Puts at least one text, each after so much of the lead, and returns the first that is left. */
  private int putSome(int from, int to, int leadLength) {
    out.reserve(leadLength + texts.slices().length(from) + 1);
    int end = putWhileRoom(texts.slices(), from, to, leadLength);
    if (written != null) {
      written.acceptTexts(new Slices(out.bytes(), lineSpans, 0), from, end);
    }
    return end;
  }

  private int putWhileRoom(Slices slices, int from, int to, int leadLength) {
    byte[] target = out.bytes();
    long leadFirst = Words.littleEndian(lead.bytes(), 0);
    long leadSecond = Words.littleEndian(lead.bytes(), 8);
    int lineBreaks = list == null ? 1 : 0;
    int at = out.size();
    int row = from;
    for (; row < to; row++) {
      int start = at + leadLength;
      int end = start + slices.length(row);
      if (end >= target.length - Words.SLACK) {
        break;
      }
      Words.putLittleEndian(target, at, leadFirst);
      Words.putLittleEndian(target, at + 8, leadSecond);
      if (leadLength > 16) {
        Words.copy(lead.bytes(), 0, target, at, leadLength);
      }
      Words.copy(slices.bytes(), slices.from(row), target, start, slices.length(row));
      Words.putLittleEndian(target, end, '\n');
      lineSpans[row] = Slices.span(at, end);
      at = end + lineBreaks;
    }
    out.resize(at);
    return row;
  }
}
