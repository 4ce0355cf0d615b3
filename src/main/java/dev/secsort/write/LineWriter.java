package dev.secsort.write;

import dev.secsort.bytes.ByteSink;
import dev.secsort.bytes.Words;
import dev.secsort.key.KeyDecoder;
import dev.secsort.sort.Records;
import dev.secsort.storage.SectionWriter;
import dev.secsort.table.ListFormat;
import dev.secsort.table.RowSchema;
import dev.secsort.table.Shorthand;
import org.jspecify.annotations.Nullable;

/** Turns the records of one group after another into text: lines, or the items of a list. */
final class LineWriter {
  private static final int NO_DELIMITER = 0x100;

  private final SectionWriter file;
  private final ByteSink out;
  private final @Nullable ListFormat list;
  private final @Nullable KeyDecoder groupDecoder;
  private final @Nullable KeyDecoder valueDecoder;

  /** What starts the payload of a row that has left its group out. */
  private final int delimiter;

  private final ByteSink group = new ByteSink();
  private final ByteSink separator;
  private final ByteSink closing;

  LineWriter(SectionWriter file, RowSchema schema) {
    this.file = file;
    out = file.sink();
    list = schema.list();
    Shorthand shorthand = Shorthand.of(schema);
    groupDecoder = shorthand == null ? null : shorthand.group();
    valueDecoder = shorthand == null ? null : shorthand.value();
    delimiter = shorthand == null ? NO_DELIMITER : shorthand.delimiter();
    separator = ByteSink.of(list == null ? new byte[0] : list.separator());
    closing = ByteSink.of(list == null ? new byte[0] : list.closing());
  }

  /** Takes a group's first record, and writes the opening if it starts a list. */
  void startGroup(byte[] bytes, int record) {
    file.drainWholeBlocks();
    group.clear();
    if (groupDecoder != null) {
      groupDecoder.writeGroup(bytes, record, group);
    }
    if (list != null) {
      int payload = Records.payloadStart(bytes, record);
      if (groupDecoder != null && !ListFormat.carriesOpening(bytes, record)) {
        list.writeOpening(group, out);
      } else {
        int opening = ListFormat.openingStart(bytes, payload);
        out.append(bytes, opening, ListFormat.itemStart(bytes, payload) - opening);
      }
    }
  }

  void closeGroup() {
    if (list != null) {
      out.append(closing);
    }
  }

  /** Writes more of the group. {@code areFirst} if it has had none so far. */
  void write(byte[] bytes, int[] records, int from, int to, boolean areFirst) {
    if (list == null) {
      writeAfterLead(bytes, records, from, to, group.size());
    } else if (areFirst) {
      writeAfterLead(bytes, records, from, from + 1, 0);
      writeAfterLead(bytes, records, from + 1, to, separator.size());
    } else {
      writeAfterLead(bytes, records, from, to, separator.size());
    }
  }

  /** Each record's text follows a lead: its group's, or a separator. */
  private void writeAfterLead(byte[] bytes, int[] records, int from, int to, int leadLength) {
    int extra = leadLength + KeyDecoder.MOST_GROWTH + 2; // A delimiter and a line break.
    int next = from;
    while (next < to) {
      out.reserve(Records.size(bytes, records[next]) + extra);
      int room = out.bytes().length - Words.SLACK - extra;
      next =
          list == null
              ? putRows(bytes, records, next, to, leadLength, room)
              : putItems(bytes, records, next, to, leadLength, room);
      file.drainWholeBlocks();
    }
  }

  /** Returns the first record that would reach past {@code room}. */
  private int putRows(byte[] bytes, int[] records, int from, int to, int groupLength, int room) {
    byte[] target = out.bytes();
    byte[] lead = group.bytes();
    int at = out.size();
    int next = from;
    for (; next < to && at + Records.size(bytes, records[next]) <= room; next++) {
      int record = records[next];
      int payload = Records.payloadStart(bytes, record);
      int length = Records.payloadLength(bytes, record);
      if (length == 0 || bytes[payload] == delimiter) {
        Words.copyShort(lead, 0, target, at, groupLength);
        at += groupLength;
      }
      if (length == 0 && valueDecoder != null) {
        target[at] = (byte) delimiter;
        at = valueDecoder.putValue(bytes, record, target, at + 1);
      } else {
        Words.copy(bytes, payload, target, at, length);
        at += length;
      }
      target[at++] = '\n';
    }
    out.resize(at);
    return next;
  }

  private int putItems(
      byte[] bytes, int[] records, int from, int to, int separatorLength, int room) {
    byte[] target = out.bytes();
    byte[] lead = separator.bytes();
    int at = out.size();
    int next = from;
    for (; next < to && at + Records.size(bytes, records[next]) <= room; next++) {
      int record = records[next];
      Words.copyShort(lead, 0, target, at, separatorLength);
      at += separatorLength;
      if (valueDecoder != null && Records.payloadLength(bytes, record) == 0) {
        at = valueDecoder.putValue(bytes, record, target, at);
      } else {
        int item = ListFormat.itemStart(bytes, Records.payloadStart(bytes, record));
        int length = Records.next(bytes, record) - item;
        Words.copyShort(bytes, item, target, at, length);
        at += length;
      }
    }
    out.resize(at);
    return next;
  }
}
