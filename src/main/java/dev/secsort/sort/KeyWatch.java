package dev.secsort.sort;

import dev.secsort.bytes.ByteSink;
import dev.secsort.bytes.Words;

/** Notices where the group, or the whole key, changes in a stream of sorted records. */
public final class KeyWatch {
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

  private boolean changes(byte[] bytes, int from, int newLength) {
    if (newLength == length && Words.equal(bytes, from, current.bytes(), 0, newLength)) {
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
