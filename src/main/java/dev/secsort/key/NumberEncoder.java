package dev.secsort.key;

import dev.secsort.bytes.ByteSink;
import dev.secsort.bytes.Slices;
import dev.secsort.sort.BatchBuilder;

/** Encodes numbers. */
final class NumberEncoder extends ParsingEncoder {
  /** Ids are nearly always plain digits, so that spelling takes one byte. Text starts with 01. */
  private static final int PLAIN_SPELLING = 0x02;

  private static final int ABOVE_PLAIN_SPELLING = 0x03;

  private final NumberParser parser;
  private final ShortNumbers quick;

  NumberEncoder(KeyRule rule, Spellings spellings) {
    super(rule, spellings);
    parser = new NumberParser(rule.reading(), spellings);
    quick = parser.shortNumbers();
  }

  @Override
  int appendUsual(Slices values, BatchBuilder records, int[] fits) {
    byte[] bytes = values.bytes();
    long[] spans = values.spans();
    int first = values.first();
    byte[] target = records.bytes();
    int[] ends = records.ends();
    long flip = rule.flip();
    int needed = rule.keepsSpellingsApart() ? ShortNumbers.ID : 0;
    int common = ShortNumbers.PLAIN;
    int left = 0;
    for (int row = 0, count = records.count(); row < count; row++) {
      long span = spans[first + row];
      int start = ends[row];
      int result =
          BatchBuilder.fits(row, start + ShortNumbers.LONGEST_KEY + 1)
              ? quick.put(bytes, Slices.startOf(span), (int) span, flip, target, start)
              : ShortNumbers.NOT_SHORT;
      if (result == ShortNumbers.NOT_SHORT || (result & needed) != needed) {
        others[left++] = row;
        continue;
      }
      int end = start + ShortNumbers.keyLength(result);
      if (needed != 0) {
        target[end++] = (byte) (PLAIN_SPELLING ^ flip);
      }
      ends[row] = end;
      fits[row] = ShortNumbers.fit(result);
      common &= result;
    }
    losesSpelling = common == 0;
    return left;
  }

  @Override
  int parse(byte[] bytes, int from, int to, ByteSink out) {
    return parser.parse(bytes, from, to, out);
  }

  @Override
  void writeSpelling(byte[] bytes, int from, int to, ByteSink out, int valueStart) {
    if (parser.sawId()) {
      out.write(PLAIN_SPELLING);
      return;
    }
    if (DecimalFormat.followsPlainSpelling(bytes, from, to, out.bytes(), valueStart)) {
      out.write(ABOVE_PLAIN_SPELLING);
    }
    super.writeSpelling(bytes, from, to, out, valueStart);
  }
}
