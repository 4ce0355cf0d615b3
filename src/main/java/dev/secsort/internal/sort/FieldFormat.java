package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import java.nio.ByteBuffer;

/**
 * The payload of a record that operators read or extend: a series of fields. Each is its length, in
 * one byte or else as {@code FF} and four bytes, and then its content.
 */
public final class FieldFormat {
  static final int LONG_MARK = 0xFF;
  static final int LONG_PREFIX = 1 + Integer.BYTES;

  private FieldFormat() {}

  /** Starts a field, and returns where. The caller writes the content. */
  public static int begin(ByteSink out) {
    out.write(0);
    return out.size() - 1;
  }

  public static void end(ByteSink out, int field) {
    out.resize(putLength(out.reserve(Integer.BYTES), field, out.size()));
  }

  /** Completes a field whose content follows one spare byte, and returns where it then ends. */
  static int putLength(byte[] bytes, int field, int end) {
    int length = end - field - 1;
    if (length < LONG_MARK) {
      bytes[field] = (byte) length;
      return end;
    }
    return putLongLength(bytes, field, length);
  }

  private static int putLongLength(byte[] bytes, int field, int length) {
    System.arraycopy(bytes, field + 1, bytes, field + LONG_PREFIX, length);
    ByteBuffer.wrap(bytes, field, LONG_PREFIX).put((byte) LONG_MARK).putInt(length);
    return field + LONG_PREFIX + length;
  }

  /** Where a field's content starts. */
  public static int contentStart(byte[] bytes, int field) {
    return field + (bytes[field] == (byte) LONG_MARK ? LONG_PREFIX : 1);
  }

  /** Where a record's first fields end. */
  public static int endOfFirst(int fields, byte[] bytes, int record) {
    int end = Records.payloadStart(bytes, record);
    for (int field = 0; field < fields; field++) {
      end = next(bytes, end);
    }
    return end;
  }

  /** Where the next field starts. */
  public static int next(byte[] bytes, int field) {
    int length = bytes[field] & 0xFF;
    return length == LONG_MARK
        ? field + LONG_PREFIX + (int) (Words.bigEndian(bytes, field + 1) >>> 32)
        : field + 1 + length;
  }
}
