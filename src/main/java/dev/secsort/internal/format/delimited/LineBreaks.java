package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.Quoting;
import dev.secsort.internal.format.RowReader;
import dev.secsort.internal.storage.Content;
import java.io.IOException;

/** Tells a file of CR lines, as old Macs write, from one of LF or CRLF lines with a CR as data. */
final class LineBreaks {
  private static final int SAMPLE_BYTES = 64 << 10;

  private boolean inQuotes;
  private boolean sawCr;
  private boolean sawLf;
  private byte last;

  /** Outside quotes, how many more lone CRs than LFs there are. */
  private int balance;

  private LineBreaks() {}

  /** Whether the first line break is a lone CR, and so are most of those outside quotes. */
  static boolean areCr(InputFile file) {
    return file.read(content -> new LineBreaks().areCr(content, file.dataStart()));
  }

  private boolean areCr(Content content, long start) throws IOException {
    byte[] chunk = new byte[4 << 10];
    int count = chunk.length;
    int done = 0;
    while (count == chunk.length
        && done < (sawCr || sawLf ? SAMPLE_BYTES : RowReader.LONGEST_ROW)) {
      count = content.read(start + done, chunk, 0, chunk.length);
      done += count;
      for (int at = 0; at < count; at++) {
        if (chunk[at] == '\n' && !sawCr && !inQuotes) {
          return false;
        }
        take(chunk[at]);
      }
    }
    take((byte) 0);
    return sawLf ? balance > 0 : sawCr;
  }

  private void take(byte next) {
    if (next == '\n') {
      sawLf = true;
      balance -= inQuotes ? 0 : 1;
    } else if (last == '\r' && next != '\r') {
      sawCr = true;
      balance += inQuotes ? 0 : 1;
    }
    inQuotes ^= next == Quoting.QUOTE;
    last = next;
  }
}
