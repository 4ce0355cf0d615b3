package dev.secsort.internal.order;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds every {@link ValueFormat} that a value fits. Quick for ordinary text. Not thread-safe. */
public final class ValueSurvey {
  private static final byte[][] NULL_WORDS = Cursor.utf8("NA", "N/A", "null", "NULL", "\\N");

  /**
   * A bit for each {@link #prefixOf}: whether a typed value or a null can start with these letters.
   */
  private static final long[] TELLING_PREFIXES = tellingPrefixes();

  private final Cursor cursor = new Cursor();
  private final ByteSink discarded = new ByteSink();
  private final NumberParser numbers;
  private final TimeParser times = new TimeParser(ValueFormat.YEAR_FIRST);
  private final @Nullable TimePattern pattern;

  public ValueSurvey(Spellings spellings) {
    numbers = new NumberParser(ValueFormat.POINT, spellings);
    pattern = spellings.timeFormat() == null ? null : new TimePattern(spellings.timeFormat());
  }

  /** The fit of a value, in an array that has slack. */
  public int formatsOf(byte[] bytes, int from, int to) {
    return pattern == null && isPlainlyText(bytes, from, to)
        ? FormatMask.NONE
        : tryAll(bytes, from, to);
  }

  void findFormats(Slices values, int count, int[] masks) {
    Arrays.fill(masks, FormatMask.NONE);
    int row = 0;
    while ((row = pattern == null ? skipPlainText(values, row, count) : row) < count) {
      masks[row] = tryAll(values.bytes(), values.from(row), values.to(row));
      row++;
    }
  }

  private static int skipPlainText(Slices values, int from, int to) {
    for (int row = from; row < to; row++) {
      if (!isPlainlyText(values.bytes(), values.from(row), values.to(row))) {
        return row;
      }
    }
    return to;
  }

  private int tryAll(byte[] bytes, int from, int to) {
    if (isNull(bytes, from, to)) {
      return FormatMask.NULL;
    }
    discarded.clear();
    int mask = numbers.parse(bytes, from, to, discarded);
    // Only a date of eight digits is a number too, and no time is without a digit.
    if ((mask == FormatMask.NONE || to - from >= 8) && hasDigit(bytes, from, to)) {
      mask |= times.parse(bytes, from, to, discarded);
    }
    return pattern == null ? mask : mask | pattern.parse(bytes, from, to, discarded);
  }

  private static boolean hasDigit(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (Cursor.isDigit(bytes[at])) {
        return true;
      }
    }
    return false;
  }

  private boolean isNull(byte[] bytes, int from, int to) {
    cursor.reset(bytes, from, to);
    return cursor.finish() || (cursor.takeAny(NULL_WORDS) && cursor.finish());
  }

  private static boolean isPlainlyText(byte[] bytes, int from, int to) {
    int start = (int) Words.littleEndian(bytes, from);
    boolean likeNa = (start & 0xFFFF) == ('A' << 8 | 'N');
    int prefix = prefixOf(start, start >> 8, start >> 16);
    return from < to
        && Cursor.isLetter((byte) start)
        && !likeNa
        && (TELLING_PREFIXES[prefix >>> 6] >>> prefix & 1) == 0;
  }

  private static int prefixOf(int first, int second, int third) {
    return (first & 31) << 10 | (second & 31) << 5 | (third & 31);
  }

  private static long[] tellingPrefixes() {
    List<String> words = new ArrayList<>(List.of("n/a", "null", "nan", "inf"));
    words.addAll(TimeParser.MONTHS);
    words.addAll(TimeParser.WEEKDAYS);
    BitSet prefixes = new BitSet();
    for (String word : words) {
      prefixes.set(prefixOf(word.charAt(0), word.charAt(1), word.charAt(2)));
    }
    for (byte[] currency : NumberParser.CURRENCIES) {
      if (Cursor.isLetter(currency[0])) {
        // After a sign of two bytes, the third is the start of the amount.
        String thirds = currency.length > 2 ? Character.toString(currency[2]) : " -0123456789";
        thirds.chars().forEach(third -> prefixes.set(prefixOf(currency[0], currency[1], third)));
      }
    }
    return Arrays.copyOf(prefixes.toLongArray(), (1 << 15) / Long.SIZE);
  }
}
