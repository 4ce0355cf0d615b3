package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.Words;

/**
 * One bit for each byte of a text, set where the byte may end a field: a delimiter, a quote, an
 * escape, or a control character up to CR. A few other bytes are marked too. A scanner then jumps
 * from mark to mark.
 */
final class Marks {
  /** Short calls get the loop compiled early, and once. */
  private static final int WORDS_A_CALL = 128;

  /** Gathers the top bit of each byte of a word into its top byte. */
  private static final long GATHER = 0x0002040810204081L;

  private final long delimiters;
  private final long quotes;
  private final int escape;

  /** As for tabs without quoting, where one test finds every mark. */
  private final boolean onlyControls;

  private byte[] bits = {};

  Marks(byte delimiter, Dialect dialect) {
    quotes = Words.EACH_BYTE * (dialect.quote() & 0xFF);
    escape = dialect.escape();
    onlyControls = !dialect.quotes() && delimiter >= 0 && delimiter <= '\r';
    delimiters = Words.EACH_BYTE * (delimiter & 0xFF);
  }

  /** Marks the first {@code length} bytes of a text that has slack. */
  void find(byte[] text, int length) {
    int words = (length + 7) >>> 3;
    if (bits.length < words + Words.SLACK) {
      bits = new byte[(text.length >>> 3) + Words.SLACK];
    }
    for (int from = 0; from < words; from += WORDS_A_CALL) {
      int to = Math.min(words, from + WORDS_A_CALL);
      if (onlyControls) {
        findControls(text, from, to, bits);
      } else {
        find(text, from, to, bits, delimiters, quotes);
      }
      if (escape != Dialect.OFF) {
        findAlso(text, from, to, bits, Words.EACH_BYTE * escape);
      }
    }
  }

  private static void find(
      byte[] text, int from, int to, byte[] bits, long delimiters, long quotes) {
    for (int index = from; index < to; index++) {
      long word = Words.littleEndian(text, index << 3);
      long found =
          Words.bytesBelow(word ^ delimiters, 1)
              | Words.bytesBelow(word ^ quotes, 1)
              | Words.bytesBelow(word, '\r' + 1);
      bits[index] = (byte) ((found * GATHER) >>> 56);
    }
  }

  private static void findAlso(byte[] text, int from, int to, byte[] bits, long wanted) {
    for (int index = from; index < to; index++) {
      long found = Words.bytesBelow(Words.littleEndian(text, index << 3) ^ wanted, 1);
      bits[index] |= (byte) ((found * GATHER) >>> 56);
    }
  }

  private static void findControls(byte[] text, int from, int to, byte[] bits) {
    for (int index = from; index < to; index++) {
      long found = Words.bytesBelow(Words.littleEndian(text, index << 3), '\r' + 1);
      bits[index] = (byte) ((found * GATHER) >>> 56);
    }
  }

  /** The marks from a place up to {@link #nextWindow}, the nearest in the lowest bit. */
  long window(int at) {
    return Words.littleEndian(bits, at >>> 3) >>> (at & 7);
  }

  static int nextWindow(int at) {
    return (at & ~7) + Long.SIZE;
  }

  /** The first mark at or after a place. There must be one. */
  int next(int from) {
    int at = from;
    long ahead = window(at);
    while (ahead == 0) {
      at = nextWindow(at);
      ahead = window(at);
    }
    return at + Long.numberOfTrailingZeros(ahead);
  }
}
