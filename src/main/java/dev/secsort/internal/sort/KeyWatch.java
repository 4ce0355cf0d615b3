package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;

/** Notices where the group, or the whole key, changes in a stream of sorted records. */
public final class KeyWatch {
  /** If a record is in the group, so are those before it, which need no look. */
  private static final int STRIDE = 8;

  private final ByteSink current = new ByteSink();
  private int length = -1;

  /** Whether this record starts a group. The first one does. */
  public boolean startsGroup(byte[] bytes, int record) {
    return changes(bytes, Records.keyStart(bytes, record), Records.groupLength(bytes, record));
  }

  /** Whether this record's key differs from the one before. */
  public boolean startsKey(byte[] bytes, int record) {
    return changes(bytes, Records.keyStart(bytes, record), Records.keyLength(bytes, record));
  }

  /** How far the current group goes on among sorted records, of which the first is in it. */
  public int endOfGroup(byte[] bytes, int[] records, int from, int to) {
    int end = from + 1;
    while (end + STRIDE <= to && isInGroup(bytes, records[end + STRIDE - 1])) {
      end += STRIDE;
    }
    while (end < to && isInGroup(bytes, records[end])) {
      end++;
    }
    return end;
  }

  private boolean isInGroup(byte[] bytes, int record) {
    return matches(bytes, Records.keyStart(bytes, record), Records.groupLength(bytes, record));
  }

  private boolean matches(byte[] bytes, int from, int newLength) {
    return newLength == length && Words.equal(bytes, from, current.bytes(), 0, newLength);
  }

  private boolean changes(byte[] bytes, int from, int newLength) {
    if (matches(bytes, from, newLength)) {
      return false;
    }
    length = newLength;
    current.clear();
    current.append(bytes, from, newLength);
    return true;
  }

  /** The group or key last seen. */
  public byte[] current() {
    return current.toArray();
  }
}
