package dev.secsort.internal.format.delimited;

import java.util.Arrays;

/** Recognises the bytes that separate the fields of one {@link Dialect}. */
final class Separators {
  /** The delimiter's first byte. With no delimiter it is LF, which ends a field anyway. */
  final byte first;

  /** How many bytes one separator takes. */
  final int length;

  /** Whether {@link #first} alone is always a delimiter. */
  final boolean isSimple;

  final boolean areBlanks;
  private final byte[] delimiter;

  Separators(Dialect dialect) {
    delimiter = dialect.delimiterBytes();
    areBlanks = dialect.splitsOnBlanks();
    first = delimiter.length > 0 ? delimiter[0] : (byte) (areBlanks ? ' ' : '\n');
    length = Math.max(1, delimiter.length);
    isSimple = delimiter.length == 1;
  }

  boolean isAt(byte[] bytes, int at) {
    if (isSimple) {
      return bytes[at] == first;
    }
    return areBlanks
        ? isBlank(bytes[at])
        : Arrays.equals(bytes, at, at + length, delimiter, 0, delimiter.length);
  }

  /** Whether a stretch holds nothing but delimiters and blanks. */
  boolean fillAll(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to) {
      if (isAt(bytes, at)) {
        at += length;
      } else if (isBlank(bytes[at])) {
        at++;
      } else {
        return false;
      }
    }
    return true;
  }

  private static boolean isBlank(byte value) {
    return value == ' ' || value == '\t';
  }
}
