package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Tells from their first bytes the lines that need more than the usual care. */
final class LineStarts {
  static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  /** A line that starts with such a byte may hold only blanks and delimiters. */
  static final int MAY_BE_EMPTY = 1;

  /** One that starts with such a byte may have a byte order mark, or be a comment. */
  static final int MAY_BE_SPECIAL = 2;

  /** Those two flags, for each byte. */
  final byte[] flags = new byte[256];

  private final byte[] comment;

  LineStarts(Dialect dialect, Separators separators) {
    comment = dialect.comment().getBytes(UTF_8);
    Arrays.fill(flags, 0, ' ' + 1, (byte) MAY_BE_EMPTY);
    flags[separators.first & 0xFF] = MAY_BE_EMPTY;
    flags[BYTE_ORDER_MARK[0] & 0xFF] |= MAY_BE_SPECIAL;
    if (comment.length > 0) {
      flags[comment[0] & 0xFF] |= MAY_BE_SPECIAL;
    }
  }

  /** Where the text of a line starts. Each empty file among joined ones leaves another mark. */
  static int pastMarks(byte[] bytes, int from, int limit) {
    int at = from;
    while (startsWith(bytes, at, limit, BYTE_ORDER_MARK)) {
      at += BYTE_ORDER_MARK.length;
    }
    return at;
  }

  boolean isComment(byte[] bytes, int from, int limit) {
    return comment.length > 0 && startsWith(bytes, from, limit, comment);
  }

  boolean isSpecial(byte[] bytes, int from, int limit) {
    return startsWith(bytes, from, limit, BYTE_ORDER_MARK) || isComment(bytes, from, limit);
  }

  private static boolean startsWith(byte[] bytes, int from, int limit, byte[] prefix) {
    return from + prefix.length <= limit
        && bytes[from] == prefix[0]
        && Arrays.equals(bytes, from, from + prefix.length, prefix, 0, prefix.length);
  }
}
