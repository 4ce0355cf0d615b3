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
  /**
   * A bit for each {@link #prefixOf}: whether a typed value or a null can start with these letters.
   */
  private static final long[] TELLING_PREFIXES = tellingPrefixes();

  /** With two, it would be a decimal number. */
  private static final int FEWEST_DOTTED_PARTS = 3;

  private static final int ADDRESS_PARTS = 4;
  private static final int SHORTEST_ADDRESS_LIKE_NUMBER = "1.000.000.000".length();

  private final Cursor cursor = new Cursor();
  private final NullWords usualNulls = new NullWords(NullWords.USUAL);
  private final NullWords statedNulls;
  private final SizeParser sizes;
  private final ByteSink discarded = new ByteSink();
  private final NumberParser numbers;
  private final TimeParser times = new TimeParser(ValueFormat.YEAR_FIRST);
  private final @Nullable TimePattern pattern;

  /** False if the user has stated what any word may be: a null, or a time by some pattern. */
  private final boolean knowsPrefixes;

  public ValueSurvey(Spellings spellings) {
    numbers = new NumberParser(ValueFormat.POINT, spellings);
    pattern = spellings.timeFormat() == null ? null : new TimePattern(spellings.timeFormat());
    statedNulls = new NullWords(spellings.nulls());
    sizes = new SizeParser(spellings);
    knowsPrefixes = pattern == null && statedNulls.isEmpty();
  }

  /**
   * The mask of a value that may be a header's name, in an array that has slack. A month's name is
   * text here, since it heads a column as often as it fills one.
   */
  public int formatsOf(byte[] bytes, int from, int to) {
    return maskOf(bytes, from, to) & ~FormatMask.MONTH_NAME;
  }

  /** The mask of a key's value. */
  int maskOf(byte[] bytes, int from, int to) {
    return knowsPrefixes && isPlainlyText(bytes, from, to)
        ? FormatMask.NONE
        : tryAll(bytes, from, to);
  }

  /** The same for a batch. */
  public void findFormats(Slices values, int count, int[] masks) {
    Arrays.fill(masks, FormatMask.NONE);
    int row = 0;
    while ((row = knowsPrefixes ? skipPlainText(values, row, count) : row) < count) {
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
    if (usualNulls.contains(bytes, from, to)
        || (!statedNulls.isEmpty() && statedNulls.contains(bytes, from, to))) {
      return FormatMask.NULL;
    }
    discarded.clear();
    int mask = tryUsualSpellings(bytes, from, to);
    return pattern == null ? mask : mask | pattern.parse(bytes, from, to, discarded);
  }

  private int tryUsualSpellings(byte[] bytes, int from, int to) {
    int parts = dottedParts(bytes, from, to);
    if (parts >= ADDRESS_PARTS && to - from < SHORTEST_ADDRESS_LIKE_NUMBER) {
      return FormatMask.DOTTED;
    }
    int mask = numbers.parse(bytes, from, to, discarded);
    // Only a date of eight digits is a number too.
    if (mask == FormatMask.NONE || to - from >= 8) {
      mask |= times.parse(bytes, from, to, discarded);
    }
    if (parts >= FEWEST_DOTTED_PARTS) {
      // 25.03.2024 and 1.234.567 are what they seem, but 192.168.100.101 may well be an address.
      boolean isDotted =
          mask == FormatMask.NONE || (parts == ADDRESS_PARTS && fitsBytes(bytes, from, to));
      return isDotted ? mask | FormatMask.DOTTED : mask;
    }
    return mask == FormatMask.NONE && sizes.mayHaveUnit(bytes, from, to)
        ? sizes.parse(bytes, from, to, discarded)
        : mask;
  }

  /** How many runs of digits a value has, if only single points stand between them; else 0. */
  private int dottedParts(byte[] bytes, int from, int to) {
    cursor.reset(bytes, from, to);
    cursor.skipSpaces();
    int parts = 0;
    do {
      if (!cursor.atDigit()) {
        return 0;
      }
      cursor.moveTo(cursor.position() + cursor.digitsAhead());
      parts++;
    } while (cursor.take('.'));
    return cursor.finish() ? parts : 0;
  }

  /** Whether no part of a dotted number is over 255. */
  private boolean fitsBytes(byte[] bytes, int from, int to) {
    cursor.reset(bytes, from, to);
    cursor.skipSpaces();
    do {
      if (cursor.digitsAhead() > 3 || cursor.takeDigits(cursor.digitsAhead()) > 255) {
        return false;
      }
    } while (cursor.take('.'));
    return true;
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
    List<String> words = new ArrayList<>(List.of("inf"));
    NullWords.USUAL.stream()
        .filter(word -> word.length() > 2 && Cursor.isLetter(word.charAt(0)))
        .forEach(words::add);
    words.addAll(TimeParser.MONTHS);
    words.addAll(TimeParser.WEEKDAYS);
    BitSet prefixes = new BitSet();
    for (String word : words) {
      prefixes.set(prefixOf(word.charAt(0), word.charAt(1), word.charAt(2)));
    }
    for (byte[] currency : NumberParser.CURRENCIES) {
      if (Cursor.isLetter(currency[0])) {
        // After a sign of two bytes, the third is the start of the amount.
        String thirds =
            currency.length > 2 ? Character.toString(currency[2]) : " \t-+(.,0123456789";
        thirds.chars().forEach(third -> prefixes.set(prefixOf(currency[0], currency[1], third)));
        for (byte[] space : Cursor.WIDE_SPACES) {
          prefixes.set(prefixOf(currency[0], currency[1], space[0]));
        }
      }
    }
    return Arrays.copyOf(prefixes.toLongArray(), (1 << 15) / Long.SIZE);
  }
}
