package dev.secsort.internal.order;

import dev.secsort.internal.bytes.ByteSink;

/** Turns numbers, as people write them, into keys. Exact at any length, and makes no objects. */
final class NumberParser {

  /** Keeps exponent arithmetic far from overflow. */
  private static final long EXPONENT_LIMIT = 100_000_000_000_000_000L;

  private static final byte[][] MINUS = Cursor.utf8("-", "\u2212");
  private static final byte[][] APOSTROPHES = Cursor.utf8("'", "\u2019");
  static final byte[][] CURRENCIES =
      Cursor.utf8(
          "$", "US$", "R$", "A$", "AU$", "C$", "CA$", "HK$", "NZ$", "S$", "€", "£", "¥", "￥", "₹",
          "₩", "₽", "₺", "₪", "₫", "₱", "฿");

  private final Cursor cursor = new Cursor();
  private final ByteSink digits = new ByteSink();
  private final ByteSink discarded = new ByteSink();
  private final char mark;
  private final int ownMask;

  /** The other decimal mark's bit, or none if the user ruled that mark out. */
  private final int rivalMask;

  private final boolean commaIsLikely;
  private final ShortNumbers shortNumbers;
  private int decimals;
  private boolean sawId;
  private boolean sawPoint;
  private boolean sawComma;

  /** Keys are written with a decimal comma if {@code format} or the user says so. */
  NumberParser(ValueFormat format, Spellings spellings) {
    Character stated = spellings.decimalMark();
    mark = stated != null ? stated : format == ValueFormat.COMMA ? ',' : '.';
    ownMask = mark == '.' ? FormatMask.POINT : FormatMask.COMMA;
    rivalMask = stated == null ? FormatMask.ANY_NUMBER - ownMask : FormatMask.NONE;
    commaIsLikely = spellings.commaIsLikely();
    int likeThousands = rivalMask == FormatMask.NONE ? ownMask : eitherMark(mark == ',');
    shortNumbers = new ShortNumbers(mark, ownMask | rivalMask, ownMask, likeThousands);
  }

  /** Returns the value's mask, and writes its key if it is a number under this decimal mark. */
  int parse(byte[] bytes, int from, int to, ByteSink out) {
    int mask = shortNumbers.read(bytes, from, to);
    sawId = mask != FormatMask.NONE && shortNumbers.isId(0);
    if (mask == FormatMask.NONE) {
      return parseSpelled(bytes, from, to, out);
    }
    decimals = shortNumbers.decimals(0, to - from);
    out.resize(shortNumbers.putKey(0, out.reserve(ShortNumbers.LONGEST_KEY), out.size()));
    return mask;
  }

  /** Whether the last value was an {@link ShortNumbers#isId id}. */
  boolean sawId() {
    return sawId;
  }

  /** How many decimals the last number was written with, or {@link KeyEncoder#NOT_COMPUTABLE}. */
  int decimals() {
    return decimals;
  }

  /** The quick part of {@link #parse}, for a loop that writes in place. */
  ShortNumbers shortNumbers() {
    return shortNumbers;
  }

  /** {@code 1,234} is open. {@code 1.234} is the standard spelling, unless commas are likely. */
  private int eitherMark(boolean hasComma) {
    return FormatMask.ANY_NUMBER | (hasComma || commaIsLikely ? FormatMask.OPEN : FormatMask.NONE);
  }

  private int parseSpelled(byte[] bytes, int from, int to, ByteSink out) {
    sawPoint = false;
    sawComma = false;
    cursor.reset(bytes, from, to);
    boolean own = parseWith(mark, out);
    int ownDecimals = decimals;
    if (rivalMask == FormatMask.NONE || !(sawPoint || sawComma)) {
      return own ? ownMask | rivalMask : FormatMask.NONE;
    }
    cursor.reset(bytes, from, to);
    discarded.clear();
    boolean rival = parseWith(mark == '.' ? ',' : '.', discarded);
    decimals = ownDecimals;
    if (own && rival) {
      return eitherMark(sawComma);
    }
    return own ? ownMask : rival ? rivalMask : FormatMask.NONE;
  }

  private boolean parseWith(char decimalMark, ByteSink out) {
    cursor.skipSpaces();
    boolean bracketed = cursor.take('(');
    boolean hasUnit = takeCurrency();
    bracketed = bracketed || (hasUnit && cursor.take('('));
    boolean minus = !bracketed && cursor.takeAny(MINUS);
    boolean isSigned = minus || bracketed || cursor.take('+');
    hasUnit = hasUnit || takeCurrency();
    if (cursor.atLetter()) {
      return !bracketed && !hasUnit && parseInfinity(minus, out);
    }
    digits.clear();
    if (!takeWholePart(decimalMark)) {
      return false;
    }
    long exponent = digits.size();
    if (cursor.take(decimalMark)) {
      takeDigits();
    }
    if (digits.size() == 0) {
      return false;
    }
    if (cursor.take('e') || cursor.take('E')) {
      long stated = takeExponent();
      if (Math.abs(stated) >= EXPONENT_LIMIT) {
        return false;
      }
      exponent += stated;
    }
    // Ledgers put the minus last. It, or the closing bracket, may be on either side of a unit.
    boolean isClosed = takeClosingSign(bracketed, isSigned);
    cursor.skipSpaces();
    if (!hasUnit && !takeCurrency() && cursor.take('%')) {
      exponent -= 2;
    }
    isClosed = isClosed || takeClosingSign(bracketed, isSigned);
    if ((bracketed && !isClosed) || !cursor.finish()) {
      return false;
    }
    DecimalKeys.write(minus || isClosed, digits.bytes(), digits.size(), exponent, out);
    decimals = decimalsAfter(exponent);
    return true;
  }

  private boolean takeClosingSign(boolean bracketed, boolean isSigned) {
    return bracketed ? cursor.take(')') : !isSigned && cursor.takeAny(MINUS);
  }

  /** For the digits just read, of which so many stand before the mark. */
  private int decimalsAfter(long exponent) {
    int zeros = 0;
    while (zeros < digits.size() && digits.bytes()[zeros] == '0') {
      zeros++;
    }
    long whole = zeros == digits.size() ? 1 : Math.max(1, exponent - zeros);
    long fraction = Math.max(0, digits.size() - exponent);
    return whole + fraction > Decimal.MOST_DIGITS ? KeyEncoder.NOT_COMPUTABLE : (int) fraction;
  }

  private boolean parseInfinity(boolean minus, ByteSink out) {
    if (!cursor.takeWord("inf") && !cursor.takeWord("infinity")) {
      return false;
    }
    decimals = KeyEncoder.NOT_COMPUTABLE;
    out.write(minus ? DecimalKeys.NEGATIVE_INFINITY : DecimalKeys.INFINITY);
    return cursor.finish();
  }

  private boolean takeCurrency() {
    int next = cursor.peek();
    if ((next != '$' && next < 'A')
        || (next >= 'a' && next <= 'z')
        || !cursor.takeAny(CURRENCIES)) {
      return false;
    }
    cursor.skipSpaces();
    return true;
  }

  /** Digits in groups of three, or in the Indian twos with a last three, or ungrouped. */
  private boolean takeWholePart(char decimalMark) {
    int group = takeDigits();
    boolean canGroup = group >= 1 && group <= 3 && digits.bytes()[0] != '0';
    boolean grouped = false;
    while (true) {
      int before = cursor.position();
      int separator = cursor.peek();
      sawPoint |= separator == '.';
      sawComma |= separator == ',';
      if (!canGroup || separator == decimalMark || !takeGroupSeparator() || !cursor.atDigit()) {
        cursor.moveTo(before);
        return !grouped || group == 3;
      }
      grouped = true;
      group = takeDigits();
      if (group != 3 && !(group == 2 && separator == ',')) {
        return false;
      }
    }
  }

  private boolean takeGroupSeparator() {
    return cursor.take(',')
        || cursor.take('.')
        || cursor.takeSpace()
        || cursor.takeAny(APOSTROPHES);
  }

  private int takeDigits() {
    int before = digits.size();
    while (cursor.atDigit()) {
      digits.write(cursor.next());
    }
    return digits.size() - before;
  }

  /** Returns {@link #EXPONENT_LIMIT} or more if the exponent is missing or too large. */
  private long takeExponent() {
    boolean negative = !cursor.take('+') && cursor.takeAny(MINUS);
    long value = cursor.atDigit() ? 0 : EXPONENT_LIMIT;
    while (cursor.atDigit() && value < EXPONENT_LIMIT) {
      value = value * 10 + cursor.next() - '0';
    }
    return negative ? -value : value;
  }
}
