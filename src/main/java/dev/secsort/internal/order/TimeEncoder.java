package dev.secsort.internal.order;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.sort.BatchBuilder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Encodes dates and times. */
final class TimeEncoder extends ParsingEncoder {
  /** Of a time with no fraction. */
  private static final int LONGEST_KEY = Long.BYTES + 2;

  private final long[] seconds = new long[Slices.MOST_ROWS];
  private final TimeParser parser;
  private final @Nullable TimePattern pattern;

  TimeEncoder(KeyRule rule, Spellings spellings) {
    super(rule, spellings);
    parser = new TimeParser(rule.format());
    pattern =
        rule.format() == ValueFormat.PATTERN
            ? new TimePattern(Objects.requireNonNull(spellings.timeFormat()))
            : null;
  }

  @Override
  int appendUsual(Slices values, BatchBuilder records, int[] masks) {
    if (pattern != null
        || rule.keepsSpellingsApart()
        || (rule.format().bit() & FormatMask.ANY_DATE) == 0) {
      return super.appendUsual(values, records, masks);
    }
    losesSpelling = true;
    Arrays.fill(masks, FormatMask.ANY_DATE);
    if (decimals != null) {
      Arrays.fill(decimals, 0);
    }
    readSeconds(values, records.count());
    return putKeys(records.bytes(), records.ends(), records.count());
  }

  private void readSeconds(Slices values, int count) {
    for (int row = 0; row < count; row++) {
      seconds[row] = TimeParser.plainIsoSecond(values.bytes(), values.from(row), values.to(row));
    }
  }

  private int putKeys(byte[] target, int[] ends, int count) {
    long flip = rule.flip();
    int left = 0;
    for (int row = 0; row < count; row++) {
      if (seconds[row] != TimeParser.NO_DATE && BatchBuilder.fits(row, ends[row] + LONGEST_KEY)) {
        ends[row] = KeyFormat.putWholeSecond(seconds[row], flip, target, ends[row]);
      } else {
        others[left++] = row;
      }
    }
    return left;
  }

  @Override
  int parse(byte[] bytes, int from, int to, ByteSink out) {
    if (from == to) {
      return FormatMask.NONE;
    }
    return pattern == null
        ? parser.parse(bytes, from, to, out)
        : pattern.parse(bytes, from, to, out);
  }
}
