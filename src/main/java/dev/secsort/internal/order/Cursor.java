package dev.secsort.internal.order;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A reusable position in one value's bytes, for the parsers of numbers and times. */
final class Cursor {
  /** Unicode's space separators, the commonest first. */
  static final byte[][] WIDE_SPACES =
      utf8(
          "\u00A0", "\u202F", "\u2009", "\u3000", "\u2000", "\u2001", "\u2002", "\u2003", "\u2004",
          "\u2005", "\u2006", "\u2007", "\u2008", "\u200A", "\u205F", "\u1680");

  private byte[] bytes = {};
  private int at;
  private int end;

  static byte[][] utf8(String... words) {
    byte[][] encoded = new byte[words.length][];
    for (int i = 0; i < words.length; i++) {
      encoded[i] = words[i].getBytes(UTF_8);
    }
    return encoded;
  }

  void reset(byte[] value, int from, int to) {
    bytes = value;
    at = from;
    end = to;
  }

  int position() {
    return at;
  }

  void moveTo(int position) {
    at = position;
  }

  /** The next byte, or -1 at the end. */
  int peek() {
    return at < end ? bytes[at] & 0xFF : -1;
  }

  int next() {
    return bytes[at++] & 0xFF;
  }

  boolean atDigit() {
    return at < end && isDigit(bytes[at]);
  }

  boolean atLetter() {
    return at < end && isLetter(bytes[at]);
  }

  /** Skips any spaces, and says whether they were all that was left. */
  boolean finish() {
    skipSpaces();
    return at == end;
  }

  /** Whether nothing is left, or only this one byte. */
  boolean isAtEndOrBefore(int last) {
    return at == end || (at + 1 == end && bytes[at] == last);
  }

  boolean take(int expected) {
    if (peek() != expected) {
      return false;
    }
    at++;
    return true;
  }

  boolean take(byte[] word) {
    int length = 0;
    while (length < word.length && at + length < end && bytes[at + length] == word[length]) {
      length++;
    }
    if (length < word.length) {
      return false;
    }
    at += length;
    return true;
  }

  boolean takeAny(byte[][] choices) {
    int first = peek();
    for (byte[] choice : choices) {
      if (first == (choice[0] & 0xFF) && take(choice)) {
        return true;
      }
    }
    return false;
  }

  /** Takes a lower-case ASCII word, written in any case, unless more letters follow it. */
  boolean takeWord(String word) {
    return takeWord(word, word.length());
  }

  /** The same for a word that may be cut down to {@code shortest} letters. */
  boolean takeWord(String word, int shortest) {
    int length = 0;
    while (at + length < end && isLetter(bytes[at + length])) {
      if (length == word.length() || (bytes[at + length] | 0x20) != word.charAt(length)) {
        return false;
      }
      length++;
    }
    if (length < shortest) {
      return false;
    }
    at += length;
    return true;
  }

  boolean takeSpace() {
    int next = peek();
    if (next < 0x80) {
      return take(' ') || take('\t');
    }
    return (next == 0xC2 || (next >= 0xE1 && next <= 0xE3)) && takeWideSpace();
  }

  /** The second byte rules out most letters and signs, such as kana and the euro's. */
  private boolean takeWideSpace() {
    int second = bytes[at + 1] & 0xFF;
    return (second <= 0x81 || second == 0x9A || second == 0xA0) && takeAny(WIDE_SPACES);
  }

  /** Says whether there were any. */
  boolean skipSpaces() {
    boolean found = false;
    while (takeSpace()) {
      found = true;
    }
    return found;
  }

  /** How many digits come next. */
  int digitsAhead() {
    int count = 0;
    while (at + count < end && isDigit(bytes[at + count])) {
      count++;
    }
    return count;
  }

  /** Takes this many digits, at most nine, which the caller knows to be there. */
  int takeDigits(int count) {
    int value = 0;
    for (int i = 0; i < count; i++) {
      value = value * 10 + bytes[at++] - '0';
    }
    return value;
  }

  static boolean isDigit(int value) {
    return value >= '0' && value <= '9';
  }

  static boolean isLetter(int value) {
    return (char) ((value | 0x20) - 'a') < 26;
  }
}
