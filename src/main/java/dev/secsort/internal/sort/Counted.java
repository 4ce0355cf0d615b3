package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;

/**
 * A record that stands for several equal ones, from a {@link RepeatCounter} until it has been
 * sorted. It has their key; its payload is their count and one of them. Its group is given as
 * longer than its key, as no other record's can be.
 */
public final class Counted {
  private Counted() {}

  /** Writes a record to stand for {@code count} of itself. */
  static void write(byte[] bytes, int record, long count, ByteSink out) {
    if (count == 1) {
      out.append(bytes, record, Records.size(bytes, record));
      return;
    }
    int start = Records.begin(out);
    out.append(bytes, Records.keyStart(bytes, record), Records.keyLength(bytes, record));
    int keyEnd = out.size();
    out.writeWord(count, Long.BYTES);
    out.append(bytes, record, Records.size(bytes, record));
    int groupEndAsMark = keyEnd + 1;
    Records.end(out, start, groupEndAsMark, keyEnd);
  }

  /** Hands {@code sink} the records that counted ones stand for, and others as they are. */
  public static RecordSink expandInto(RecordSink sink) {
    return new Expander(sink);
  }

  private static boolean isCounted(byte[] bytes, int record) {
    return Records.groupLength(bytes, record) > Records.keyLength(bytes, record);
  }

  private record Expander(RecordSink sink) implements RecordSink {
    @Override
    public void accept(byte[] bytes, int record) {
      if (isCounted(bytes, record)) {
        int payload = Records.payloadStart(bytes, record);
        sink.accept(bytes, payload + Long.BYTES);
        sink.acceptAgain(bytes, payload + Long.BYTES, Words.bigEndian(bytes, payload) - 1);
      } else {
        sink.accept(bytes, record);
      }
    }

    @Override
    public void acceptAll(byte[] bytes, int[] records, int from, int to) {
      for (int start = from; start < to; ) {
        int counted = firstCounted(bytes, records, start, to);
        sink.acceptAll(bytes, records, start, counted);
        if (counted < to) {
          accept(bytes, records[counted]);
        }
        start = counted + 1;
      }
    }

    private static int firstCounted(byte[] bytes, int[] records, int from, int to) {
      int next = from;
      while (next < to && !isCounted(bytes, records[next])) {
        next++;
      }
      return next;
    }
  }
}
