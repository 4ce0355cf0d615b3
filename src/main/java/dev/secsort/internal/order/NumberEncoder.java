package dev.secsort.internal.order;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.sort.BatchBuilder;

/** Encodes numbers. */
final class NumberEncoder extends ParsingEncoder {
  /** Ids are nearly always plain digits, so that spelling takes one byte. Text starts with 01. */
  private static final int PLAIN_SPELLING = 0x02;

  private static final int ABOVE_PLAIN_SPELLING = 0x03;

  private final NumberParser parser;
  private final ShortNumbers quick;

  NumberEncoder(KeyRule rule, Spellings spellings) {
    super(rule, spellings);
    parser = new NumberParser(rule.format(), spellings);
    quick = parser.shortNumbers();
  }

  /** How many bytes follow the key of a plainly written integer. */
  static int spellingLength(KeyRule rule) {
    return rule.keepsSpellingsApart() ? 1 : 0;
  }

  @Override
  int appendUsual(Slices values, BatchBuilder records, int[] masks) {
    losesSpelling = !quick.readAll(values, records.count(), rule.flip(), masks);
    if (rule.keepsSpellingsApart()) {
      quick.keepOnlyIds(records.count(), masks);
    }
    for (int row = 0; decimals != null && row < records.count(); row++) {
      decimals[row] = quick.decimals(row, values.length(row));
    }
    return putKeys(records.bytes(), records.ends(), records.count(), masks);
  }

  private int putKeys(byte[] target, int[] ends, int count, int[] masks) {
    byte spelling = (byte) (PLAIN_SPELLING ^ rule.flip());
    int spellingLength = spellingLength(rule);
    int left = 0;
    for (int row = 0; row < count; row++) {
      int start = ends[row];
      if (masks[row] != FormatMask.NONE
          && BatchBuilder.fits(row, start + ShortNumbers.LONGEST_KEY + 1)) {
        int end = quick.putKey(row, target, start);
        target[end] = spelling;
        ends[row] = end + spellingLength;
      } else {
        others[left++] = row;
      }
    }
    return left;
  }

  @Override
  int lastDecimals() {
    return parser.decimals();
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
    if (DecimalKeys.followsPlainSpelling(bytes, from, to, out.bytes(), valueStart)) {
      out.write(ABOVE_PLAIN_SPELLING);
    }
    super.writeSpelling(bytes, from, to, out, valueStart);
  }
}
