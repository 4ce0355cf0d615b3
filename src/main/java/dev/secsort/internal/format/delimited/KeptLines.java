package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.storage.Content;
import dev.secsort.internal.storage.Snapshot;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;

/**
 * What goes above the output's header, with line breaks.
 *
 * @param isWhole it is all that was above the header of the file that the output replaces, rather
 *     than the first file's comments
 */
@SuppressWarnings("ArrayRecordComponent")
record KeptLines(byte[] text, boolean isWhole) implements Serializable {
  static final KeptLines NONE = new KeptLines(new byte[0], false);

  static KeptLines commentsOf(FileTop top) {
    ByteSink text = new ByteSink();
    top.forEachLineAbove(
        line -> {
          if (top.preamble().mayBeComment(line)) {
            write(line, text);
          }
        });
    return new KeptLines(text.toArray(), false);
  }

  /**
   * A {@code sep=} line is left out if the output has a delimiter of its own, which it would belie.
   */
  static KeptLines allOf(InputFile file, FileTop top) {
    ByteSink text = new ByteSink();
    if (startsWithMark(file)) {
      text.write(LineStarts.BYTE_ORDER_MARK);
    }
    boolean isConverted = top.preamble().options().outputDelimiter() != null;
    Line.forEach(
        file,
        top.table(),
        top.preamble().crEndsLines(),
        line -> {
          if (!isConverted || Preamble.delimiterDeclaredBy(line) == null) {
            write(line, text);
          }
        });
    return new KeptLines(text.toArray(), true);
  }

  /** The text has lost its mark by now, so the file itself is asked. */
  private static boolean startsWithMark(InputFile file) {
    try (Content raw = Snapshot.take(file.path()).open()) {
      byte[] start = new byte[LineStarts.BYTE_ORDER_MARK.length];
      raw.read(0, start, 0, start.length);
      boolean isUtf16 = (start[0] & start[1]) == (byte) 0xFE && start[0] != start[1];
      return isUtf16 || Arrays.equals(start, LineStarts.BYTE_ORDER_MARK);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  private static void write(Line line, ByteSink text) {
    text.write(line.bytes());
    text.write('\n');
  }

  /** Comments describe rows, so they do not go above lists, summaries or filled templates. */
  byte[] above(boolean areRows) {
    return areRows || isWhole ? text : new byte[0];
  }
}
