package dev.secsort.internal.order;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import java.util.stream.IntStream;

/**
 * Turns the keys of plain integers back into text. It undoes {@link ShortNumbers}, and takes its
 * steps in the same way. Other keys give text of no use. Not thread-safe.
 */
final class IntegerTexts {
  /** The room for each row's text. */
  private static final int STRIDE = 2 * Long.BYTES;

  private static final long ZEROS = Words.EACH_BYTE * '0';
  private static final long MINUS = (long) ('-' ^ '0') << 56;

  private static final long[] FIRST_BYTES =
      IntStream.range(0, 16).mapToLong(Words::firstBytes).toArray();

  private static final long[] EMPTY_SPANS =
      IntStream.range(0, Slices.MOST_ROWS)
          .mapToLong(row -> Slices.span(row * STRIDE, row * STRIDE))
          .toArray();

  private final long flip;

  /** The bytes of a key that hold no digits. */
  private final int framing;

  /** For each row, its key: the first byte, with its sign, and the rest, as if it were positive. */
  private final long[] keyFirsts = new long[Slices.MOST_ROWS];

  private final long[] keyRests = new long[Slices.MOST_ROWS];

  /** Half a byte each, the first on top, after a zero that stands for a minus. */
  private final long[] digits = new long[Slices.MOST_ROWS];

  /** Its first eight bytes of text, and the rest. */
  private final long[] fronts = new long[Slices.MOST_ROWS];

  private final long[] backs = new long[Slices.MOST_ROWS];

  private final Slices texts =
      new Slices(new byte[Slices.MOST_ROWS * STRIDE + Words.SLACK], new long[Slices.MOST_ROWS], 0);

  IntegerTexts(KeyRule rule) {
    flip = rule.flip();
    framing = 1 + NumberEncoder.spellingLength(rule);
  }

  /** Takes a row's key. */
  void load(int row, byte[] keys, int from, int length) {
    long first = keys[from];
    keyFirsts[row] = first;
    keyRests[row] =
        (Words.bigEndian(keys, from + 1) ^ inversion(first)) & FIRST_BYTES[(length - framing) & 15];
  }

  /** -1 if a key's magnitude is inverted, which clears its top bit; else 0. */
  private static long inversion(long keyFirst) {
    return (keyFirst >>> 63) - 1;
  }

  /** -1 if a row is negative, else 0. */
  private long sign(int row) {
    return inversion(keyFirsts[row]) ^ flip;
  }

  /** Gives the text of some loaded rows. */
  Slices decode(int from, int to) {
    if (to - from == 1) {
      findDigits(from);
      spell(from);
      put(from);
    } else {
      findAllDigits(from, to);
      spellAll(from, to);
      putAll(from, to);
    }
    return texts;
  }

  private void findAllDigits(int from, int to) {
    for (int row = from; row < to; row++) {
      findDigits(row);
    }
  }

  private void findDigits(int row) {
    long unsigned = DecimalKeys.digitsOf(keyRests[row]);
    digits[row] = unsigned ^ ((unsigned ^ unsigned >>> 4) & sign(row));
    long length = DecimalKeys.wholeDigits(keyFirsts[row] ^ inversion(keyFirsts[row])) - sign(row);
    texts.spans()[row] = EMPTY_SPANS[row] + length;
  }

  private void spellAll(int from, int to) {
    for (int row = from; row < to; row++) {
      spell(row);
    }
  }

  private void spell(int row) {
    fronts[row] = spread(digits[row] >>> 32) ^ ZEROS ^ (sign(row) & MINUS);
    backs[row] = spread(digits[row] & 0xFFFFFFFFL) ^ ZEROS;
  }

  /** Gives each digit a byte. */
  private static long spread(long eightDigits) {
    long spread = (eightDigits | eightDigits << 16) & 0x0000FFFF0000FFFFL;
    spread = (spread | spread << 8) & 0x00FF00FF00FF00FFL;
    return (spread | spread << 4) & 0x0F0F0F0F0F0F0F0FL;
  }

  private void putAll(int from, int to) {
    for (int row = from; row < to; row++) {
      put(row);
    }
  }

  private void put(int row) {
    Words.putBigEndian(texts.bytes(), row * STRIDE, fronts[row]);
    Words.putBigEndian(texts.bytes(), row * STRIDE + Long.BYTES, backs[row]);
  }
}
