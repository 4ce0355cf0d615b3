package dev.secsort.internal.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** The distinct values of a column, for as long as they are few and short. */
final class FewValues implements Serializable {
  private static final long serialVersionUID = 1;

  /** A longer value is no word for null, and would be dear to keep. */
  private static final int LONGEST = 200;

  private final ByteSink[] values;
  private int count;
  private boolean hasMore;

  FewValues(int most) {
    values = new ByteSink[most];
  }

  /** Whether there are more than were kept. */
  boolean hasMore() {
    return hasMore;
  }

  /** Takes a value from an array that has slack. */
  void add(byte[] bytes, int from, int to) {
    for (int i = 0; i < count; i++) {
      if (values[i].size() == to - from && startsWith(bytes, from, values[i])) {
        return;
      }
    }
    if (count == values.length || to - from > LONGEST) {
      hasMore = true;
    } else {
      values[count++] = ByteSink.of(Arrays.copyOfRange(bytes, from, to));
    }
  }

  private static boolean startsWith(byte[] bytes, int from, ByteSink value) {
    long difference = 0;
    for (int at = 0; at < value.size(); at += Long.BYTES) {
      int length = Math.min(Long.BYTES, value.size() - at);
      difference |=
          Words.prefix(bytes, from + at, length) ^ Words.prefix(value.bytes(), at, length);
    }
    return difference == 0;
  }

  /**
   * Passes over the rows that hold the first or the last value kept, and returns where it stopped.
   * Which of the two a row holds is unpredictable, so the loop does not branch on it.
   */
  int skipKnown(Slices rows, int from, int to) {
    if (count == 0 || Math.max(values[0].size(), values[count - 1].size()) > 2 * Long.BYTES) {
      return from;
    }
    byte[] bytes = rows.bytes();
    ByteSink one = values[0];
    ByteSink other = values[count - 1];
    for (int row = from; row < to; row++) {
      if ((differs(bytes, rows.from(row), rows.length(row), one)
              & differs(bytes, rows.from(row), rows.length(row), other))
          < 0) {
        return row;
      }
    }
    return to;
  }

  /** Negative unless the bytes equal a value of up to two words. */
  private static long differs(byte[] bytes, int at, int length, ByteSink value) {
    int front = Math.min(value.size(), Long.BYTES);
    long difference =
        (length ^ value.size())
            | (Words.prefix(bytes, at, front) ^ Words.bigEndian(value.bytes(), 0))
            | (Words.prefix(bytes, at + Long.BYTES, value.size() - front)
                ^ Words.bigEndian(value.bytes(), Long.BYTES));
    return difference | -difference;
  }

  void addAll(FewValues other) {
    hasMore |= other.hasMore;
    for (int i = 0; i < other.count; i++) {
      add(other.values[i].bytes(), 0, other.values[i].size());
    }
  }

  List<String> texts() {
    return Arrays.stream(values, 0, count)
        .map(value -> new String(value.toArray(), UTF_8))
        .toList();
  }
}
