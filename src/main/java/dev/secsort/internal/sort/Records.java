package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The layout of the records that the sort core moves: a header, a key and a payload.
 *
 * <p>Keys compare as unsigned bytes, and none may be a proper prefix of another. A key starts with
 * its group. The header gives the lengths of the key, the group and the payload: a byte each, or
 * {@code FF} and four bytes each when one of them is 255 or more. A {@link Counted} record has a
 * mark in place of its group's length.
 */
public final class Records {
  private static final int SHORT_HEADER = 3;
  private static final int LONG_HEADER = 13;
  private static final int LONG_MARK = 0xFF;

  private Records() {}

  /** Starts a record, and returns where. The caller writes group, rest of key and payload. */
  public static int begin(ByteSink out) {
    int start = out.size();
    out.reserve(SHORT_HEADER);
    out.resize(start + SHORT_HEADER);
    return start;
  }

  /** Ends a record, given the sink's size after its group and after its key. */
  public static void end(ByteSink out, int start, int groupEnd, int keyEnd) {
    int keyStart = start + SHORT_HEADER;
    int key = keyEnd - keyStart;
    int group = groupEnd - keyStart;
    int payload = out.size() - keyEnd;
    if (hasShortHeader(key, payload)) {
      putHeaderBefore(out.bytes(), keyStart, key, group, payload);
    } else {
      byte[] bytes = out.reserve(LONG_HEADER - SHORT_HEADER);
      System.arraycopy(bytes, keyStart, bytes, start + LONG_HEADER, key + payload);
      putHeaderBefore(bytes, start + LONG_HEADER, key, group, payload);
      out.resize(start + LONG_HEADER + key + payload);
    }
  }

  private static boolean hasShortHeader(int keyLength, int payloadLength) {
    return Math.max(keyLength, payloadLength) < LONG_MARK;
  }

  /** Writes a header with these lengths so that it ends at the key, and returns where it starts. */
  static int putHeaderBefore(byte[] bytes, int keyStart, int key, int group, int payload) {
    if (!hasShortHeader(key, payload)) {
      return putLongHeader(bytes, keyStart - LONG_HEADER, key, group, payload);
    }
    int record = keyStart - SHORT_HEADER;
    bytes[record] = (byte) key;
    bytes[record + 1] = (byte) group;
    bytes[record + 2] = (byte) payload;
    return record;
  }

  private static int putLongHeader(byte[] bytes, int record, int key, int group, int payload) {
    ByteBuffer.wrap(bytes, record, LONG_HEADER)
        .put((byte) LONG_MARK)
        .putInt(key)
        .putInt(group)
        .putInt(payload);
    return record;
  }

  public static int keyStart(byte[] bytes, int record) {
    return record + (isLong(bytes, record) ? LONG_HEADER : SHORT_HEADER);
  }

  public static int keyLength(byte[] bytes, int record) {
    return length(bytes, record, 0);
  }

  public static int groupLength(byte[] bytes, int record) {
    return length(bytes, record, 1);
  }

  public static int payloadStart(byte[] bytes, int record) {
    return keyStart(bytes, record) + keyLength(bytes, record);
  }

  public static int payloadLength(byte[] bytes, int record) {
    return length(bytes, record, 2);
  }

  /** Where the next record starts. */
  public static int next(byte[] bytes, int record) {
    return payloadStart(bytes, record) + payloadLength(bytes, record);
  }

  /** The whole record's length. */
  public static int size(byte[] bytes, int record) {
    return next(bytes, record) - record;
  }

  public static boolean haveEqualKeys(byte[] bytes, int record, byte[] otherBytes, int other) {
    int length = keyLength(bytes, record);
    return length == keyLength(otherBytes, other)
        && Words.equal(
            bytes, keyStart(bytes, record), otherBytes, keyStart(otherBytes, other), length);
  }

  public static int compareKeys(byte[] bytes, int record, byte[] otherBytes, int other) {
    return Arrays.compareUnsigned(
        bytes,
        keyStart(bytes, record),
        payloadStart(bytes, record),
        otherBytes,
        keyStart(otherBytes, other),
        payloadStart(otherBytes, other));
  }

  private static boolean isLong(byte[] bytes, int record) {
    return bytes[record] == (byte) LONG_MARK;
  }

  private static int length(byte[] bytes, int record, int which) {
    return isLong(bytes, record)
        ? (int) (Words.bigEndian(bytes, record + 1 + 4 * which) >>> 32)
        : bytes[record + which] & 0xFF;
  }
}
