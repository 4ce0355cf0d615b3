package dev.secsort.internal.order;

import dev.secsort.internal.bytes.ByteSink;

/**
 * Turns sizes such as {@code 900K} and {@code 2.5 MiB} into keys that order as {@code sort -h}
 * does: by sign, then by unit, then by number. So it need not know whether K is 1000 or 1024.
 */
final class SizeParser {
  private static final String UNITS = "KMGTPEZY";

  private final NumberParser withPoint;
  private final NumberParser withComma;
  private final ByteSink number = new ByteSink();

  /** Of the last value: its unit's place in {@link #UNITS} from 1, or 0 for bytes. */
  private int rank;

  SizeParser(Spellings spellings) {
    withPoint = new NumberParser(ValueFormat.POINT, spellings);
    withComma = new NumberParser(ValueFormat.COMMA, spellings);
  }

  /** Returns the mask of a size or of a plain number, and writes its key. */
  int parse(byte[] bytes, int from, int to, ByteSink out) {
    int end = to;
    while (end > from && bytes[end - 1] == ' ') {
      end--;
    }
    int unit = unitStart(bytes, from, end);
    number.clear();
    int mask = withPoint.parse(bytes, from, unit, number);
    if (mask == FormatMask.COMMA) {
      number.clear();
      withComma.parse(bytes, from, unit, number);
    }
    if (mask == FormatMask.NONE) {
      return mask;
    }
    KeyFormat.writeInteger((long) rank * DecimalKeys.signum(number.bytes()[0]), out);
    out.append(number);
    return unit == end ? mask : FormatMask.SIZE;
  }

  /** A quick look, which rules out most text. */
  boolean mayHaveUnit(byte[] bytes, int from, int to) {
    return from < to && (bytes[to - 1] == ' ' || unitStart(bytes, from, to) < to);
  }

  /**
   * Where the unit starts, or else the end. Alone, a small letter but k is no unit: 5m is a time.
   */
  private int unitStart(byte[] bytes, int from, int end) {
    int at = end - 1;
    boolean hasB = at > from && (bytes[at] | 0x20) == 'b';
    at -= hasB ? 1 : 0;
    at -= at > from && bytes[at] == 'i' ? 1 : 0;
    rank = at > from ? rankOf(hasB || bytes[at] == 'k' ? bytes[at] & ~0x20 : bytes[at]) : 0;
    if (rank > 0) {
      return at;
    }
    return hasB && bytes[end - 1] == 'B' && isWhole(bytes, from, end - 1) ? end - 1 : end;
  }

  private static int rankOf(int letter) {
    return letter < 'E' || letter > 'Z' ? 0 : UNITS.indexOf(letter) + 1;
  }

  /** Bytes are counted in whole numbers. The B of 1.2B or $2B is a billion. */
  private static boolean isWhole(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (!Cursor.isDigit(bytes[at]) && bytes[at] != ' ') {
        return false;
      }
    }
    return true;
  }
}
