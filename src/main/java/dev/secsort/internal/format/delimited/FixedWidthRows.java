package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.message.Messages;

/**
 * Lines that are cut into fields by character position. Blanks around a value are no part of it.
 */
final class FixedWidthRows extends RewrittenRows {
  private final FixedField[] fields;
  private final boolean isConverted;
  private final boolean allowsShortLines;

  /** Column by column, where the values lie in the source's bytes. */
  private final long[] valueSpans;

  /** Where each character of a line starts, and then where the last one ends. */
  private int[] characters = new int[1];

  private final int lastCharacter;

  FixedWidthRows(Rows source, TextOptions options, Heading heading, int columnsRead) {
    super(source, heading.dialect(), Math.max(columnsRead, options.fields().size()));
    fields = options.fields().toArray(new FixedField[0]);
    isConverted = heading.isConverted();
    allowsShortLines = options.job().ragged();
    valueSpans = new long[capacity * fields.length];
    lastCharacter = options.fields().stream().mapToInt(FixedField::last).max().orElse(0);
  }

  @Override
  void rewrite(int row) {
    byte[] text = source.bytes;
    long line = source.spans[row];
    int length = findCharacters(text, Slices.startOf(line), (int) line);
    int start = out.size();
    for (int column = 0; column < fields.length; column++) {
      FixedField field = fields[column];
      if (field.first() > length && !allowsShortLines && fault(row) == null) {
        setFault(row, new Fault(tooShort(length, field), true));
      }
      int from = characters[Math.min(length, field.first() - 1)];
      int to = characters[Math.min(length, field.last())];
      while (from < to && text[from] == ' ') {
        from++;
      }
      while (from < to && text[to - 1] == ' ') {
        to--;
      }
      valueSpans[capacity * column + row] = Slices.span(from, to);
      if (column > 0) {
        LineFormat.writeLiteral(joiner, out);
      }
      int written = out.size();
      out.append(text, from, to - from);
      dialect.quoteIfNeeded(out, written, joiner);
      endField(row, column, written);
    }
    if (!isConverted) {
      start = out.size();
      out.append(text, Slices.startOf(line), Slices.lengthOf(line));
    }
    spans[row] = Slices.span(start, out.size());
    widths[row] = fields.length;
  }

  private static String tooShort(int length, FixedField field) {
    return "the line has "
        + Messages.count(length, "character")
        + ", but "
        + Messages.quote(field.name())
        + " starts at "
        + field.first()
        + "; --ragged takes what a line lacks as empty";
  }

  /** Returns how many there are, up to the last that any field needs. */
  private int findCharacters(byte[] text, int from, int to) {
    int most = Math.min(lastCharacter, to - from);
    if (characters.length <= most) {
      characters = new int[most + 1];
    }
    int length = 0;
    int at = from;
    for (; at < to && length < most; length++) {
      characters[length] = at;
      at += text[at] >= 0 ? 1 : lengthOfCharacter(text, at, to);
    }
    characters[length] = at;
    return length;
  }

  /** A byte that starts no UTF-8 sequence is one character, as in Latin-1. */
  private static int lengthOfCharacter(byte[] text, int at, int to) {
    int length = Integer.numberOfLeadingZeros(~(text[at] << 24));
    boolean isValid = length >= 2 && length <= 4 && at + length <= to;
    for (int next = 1; isValid && next < length; next++) {
      isValid = (text[at + next] & 0xC0) == 0x80;
    }
    return isValid ? length : 1;
  }

  @Override
  public Slices values(int field) {
    return new Slices(source.bytes, valueSpans, capacity * field);
  }
}
