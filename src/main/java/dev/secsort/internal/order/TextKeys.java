package dev.secsort.internal.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import java.util.Locale;

/** The keys of the {@code natural} and {@code nocase} types, built on {@link KeyFormat}'s text. */
final class TextKeys {
  private static final String DOTLESS_I = "ı";

  private final ByteSink folded = new ByteSink();

  /**
   * Text in which each run of digits is {@code '0'}, its length and its digits, less leading zeros.
   * The plain text follows, to tell {@code r02} from {@code r2}.
   */
  static void writeNatural(byte[] bytes, int from, int to, ByteSink out) {
    out.write(KeyFormat.PRESENT);
    int at = from;
    while (at < to) {
      if (!Cursor.isDigit(bytes[at])) {
        KeyFormat.writeTextByte(bytes[at++], out);
        continue;
      }
      while (bytes[at] == '0' && at + 1 < to && Cursor.isDigit(bytes[at + 1])) {
        at++;
      }
      int start = at;
      while (at < to && Cursor.isDigit(bytes[at])) {
        at++;
      }
      out.write('0');
      KeyFormat.writeInteger(at - start, out);
      out.append(bytes, start, at - start);
    }
    out.write(KeyFormat.END);
    KeyFormat.writeText(bytes, from, to, out);
  }

  /** Case-folded text. Bytes that are not UTF-8 stay as they are, so they never merge groups. */
  void writeFolded(byte[] bytes, int from, int to, ByteSink out) {
    folded.clear();
    int at = from;
    while (at < to) {
      int length = Math.min(8, to - at);
      long word = Words.prefix(bytes, at, length);
      if ((word & Words.TOP_BITS) == 0) {
        folded.writeWord(lowerAscii(word), length);
        at += length;
      } else if (bytes[at] >= 0) {
        folded.writeWord(lowerAscii(word & Words.firstBytes(1)), 1);
        at++;
      } else {
        at = foldCharacter(bytes, at, to);
      }
    }

    KeyFormat.writeText(folded.bytes(), 0, folded.size(), out);
  }

  private static long lowerAscii(long word) {
    long fromA = word + Words.EACH_BYTE * (0x80 - 'A');
    long pastZ = word + Words.EACH_BYTE * (0x7F - 'Z');
    return word | (fromA & ~pastZ & Words.TOP_BITS) >>> 2;
  }

  /** Folds the multi-byte character at {@code at}, and returns where the next one starts. */
  private int foldCharacter(byte[] bytes, int at, int to) {
    int length = Math.min(Integer.numberOfLeadingZeros(~bytes[at] << 24), to - at);
    String character = new String(bytes, at, length, UTF_8);
    if (character.indexOf('\uFFFD') >= 0 || length > 4) {
      folded.write(bytes[at]);
      return at + 1;
    }
    // Down, up and down again reaches Unicode's full folding (ẞ, ß, SS, ss), but would turn ı to i.
    if (!character.equals(DOTLESS_I)) {
      StringBuilder lower = new StringBuilder();
      String upper = character.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT);
      upper.codePoints().forEach(point -> lower.appendCodePoint(Character.toLowerCase(point)));
      character = lower.toString();
    }
    folded.write(character.getBytes(UTF_8));
    return at + length;
  }
}
