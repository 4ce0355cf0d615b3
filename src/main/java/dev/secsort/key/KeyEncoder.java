package dev.secsort.key;

import dev.secsort.bytes.ByteSink;
import dev.secsort.bytes.SliceWriter;
import dev.secsort.bytes.Slices;
import dev.secsort.sort.BatchBuilder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Adds one column's values to the keys of a batch of rows. Not thread-safe.
 *
 * <p>Most text and numbers are written in place by a loop that calls nothing. The values that it
 * leaves, and all values of other kinds, are written one by one and then copied.
 */
public abstract class KeyEncoder {
  final KeyRule rule;
  final ValueSurvey survey;

  /** The rows that {@link #appendUsual} has left. */
  final int[] others = new int[Slices.MOST_ROWS];

  /** Whether some value that {@link #appendUsual} wrote cannot be read back. */
  boolean losesSpelling;

  private final SliceWriter otherKeys = new SliceWriter();

  private KeyEncoder(KeyRule rule, Spellings spellings) {
    this.rule = rule;
    survey = new ValueSurvey(spellings);
  }

  public static KeyEncoder of(KeyRule rule, Spellings spellings) {
    return switch (rule.reading().type()) {
      case TEXT, NATURAL, NOCASE -> new Texts(rule, spellings);
      case NUMBER -> new Numbers(rule, spellings);
      case TIME -> new Times(rule, spellings);
    };
  }

  /** For plain ascending bytes, of which the empty value is the least. It finds no fits. */
  public static KeyEncoder ofBytes() {
    return of(
        new KeyRule(Reading.TEXT, false, false, true, false), new Spellings(null, null, false));
  }

  /**
   * Appends each row's key to its record, and puts its value's {@link Fit} in {@code fits}. A key
   * is of no use unless the rule's reading accepts that.
   *
   * @return whether the rule's {@link KeyDecoder}, if it has one, would give back every value
   */
  public final boolean append(Slices values, BatchBuilder records, int[] fits) {
    losesSpelling = false;
    int left = appendUsual(values, records, fits);
    if (left > 0) {
      appendOthers(values, left, records, fits);
    }
    return left == 0 && !losesSpelling;
  }

  private void appendOthers(Slices values, int left, BatchBuilder records, int[] fits) {
    ByteSink out = otherKeys.start();
    for (int i = 0; i < left; i++) {
      int row = others[i];
      int start = out.size();
      fits[row] = write(values.bytes(), values.from(row), values.to(row), out);
      otherKeys.endRow(row, start);
    }
    Slices keys = otherKeys.finish();
    if (left == records.count()) {
      records.append(keys);
    } else {
      for (int i = 0; i < left; i++) {
        records.append(others[i], keys);
      }
    }
  }

  /** Appends the keys that are quick to write, and returns how many {@link #others} there are. */
  int appendUsual(Slices values, BatchBuilder records, int[] fits) {
    Arrays.setAll(others, row -> row);
    return records.count();
  }

  /** Writes any value's key, and returns its fit. */
  abstract int write(byte[] bytes, int from, int to, ByteSink out);

  private static final class Texts extends KeyEncoder {
    private final TextKeys textKeys = new TextKeys();

    Texts(KeyRule rule, Spellings spellings) {
      super(rule, spellings);
    }

    @Override
    int appendUsual(Slices values, BatchBuilder records, int[] fits) {
      if (rule.reading() != Reading.TEXT) {
        return super.appendUsual(values, records, fits);
      } else if (rule.inferred()) {
        survey.fitAll(values, records.count(), fits);
      } else {
        Arrays.fill(fits, Fit.NONE);
      }
      return appendUnescaped(values, records.bytes(), records.ends(), records.count());
    }

    private int appendUnescaped(Slices values, byte[] target, int[] ends, int count) {
      byte[] bytes = values.bytes();
      long[] spans = values.spans();
      int first = values.first();
      long flip = rule.flip();
      int left = 0;
      for (int row = 0; row < count; row++) {
        long span = spans[first + row];
        int length = Slices.lengthOf(span);
        int start = ends[row];
        int end = start + length + KeyFormat.TEXT_FRAME;
        if (length > 0
            && BatchBuilder.fits(row, end)
            && KeyFormat.putUnescaped(bytes, Slices.startOf(span), length, flip, target, start)) {
          ends[row] = end;
        } else {
          others[left++] = row;
        }
      }
      return left;
    }

    @Override
    int write(byte[] bytes, int from, int to, ByteSink out) {
      if (from == to) {
        KeyFormat.writeNull(rule.nullsFirst(), out);
      } else {
        int start = out.size();
        switch (rule.reading()) {
          case NATURAL -> TextKeys.writeNatural(bytes, from, to, out);
          case NOCASE -> textKeys.writeFolded(bytes, from, to, out);
          default -> KeyFormat.writeText(bytes, from, to, out);
        }
        if (rule.descending()) {
          KeyFormat.invert(out, start);
        }
      }
      return rule.inferred() ? survey.fit(bytes, from, to) : Fit.NONE;
    }
  }

  private abstract static class Parsed extends KeyEncoder {
    Parsed(KeyRule rule, Spellings spellings) {
      super(rule, spellings);
    }

    /** Completes what a parser wrote from {@code start} on, and returns the value's whole fit. */
    final int complete(int fit, byte[] bytes, int from, int to, ByteSink out, int start) {
      if ((fit & rule.reading().bit()) == 0) {
        return replaceByNull(bytes, from, to, out, start);
      }
      if (rule.keepsSpellingsApart()) {
        writeSpelling(bytes, from, to, out, start);
      }
      if (rule.descending()) {
        KeyFormat.invert(out, start);
      }
      return fit;
    }

    private int replaceByNull(byte[] bytes, int from, int to, ByteSink out, int start) {
      out.resize(start);
      KeyFormat.writeNull(rule.nullsFirst(), out);
      if (rule.keepsSpellingsApart()) {
        KeyFormat.writeText(bytes, from, to, out);
        if (rule.descending()) {
          KeyFormat.invert(out, start + 1);
        }
      }
      return survey.fit(bytes, from, to);
    }

    void writeSpelling(byte[] bytes, int from, int to, ByteSink out, int valueStart) {
      KeyFormat.writeText(bytes, from, to, out);
    }
  }

  private static final class Numbers extends Parsed {
    /** Ids are nearly always plain digits, so that spelling takes one byte. Text starts with 01. */
    private static final int PLAIN_SPELLING = 0x02;

    private static final int ABOVE_PLAIN_SPELLING = 0x03;

    private final NumberParser parser;
    private final ShortNumbers quick;

    Numbers(KeyRule rule, Spellings spellings) {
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
    int write(byte[] bytes, int from, int to, ByteSink out) {
      int start = out.size();
      return complete(parser.parse(bytes, from, to, out), bytes, from, to, out, start);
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

  private static final class Times extends Parsed {
    private final TimeParser parser;
    private final @Nullable TimePattern pattern;

    Times(KeyRule rule, Spellings spellings) {
      super(rule, spellings);
      parser = new TimeParser(rule.reading());
      pattern =
          rule.reading() == Reading.PATTERN
              ? new TimePattern(Objects.requireNonNull(spellings.timeFormat()))
              : null;
    }

    @Override
    int write(byte[] bytes, int from, int to, ByteSink out) {
      int start = out.size();
      return complete(parse(bytes, from, to, out), bytes, from, to, out, start);
    }

    private int parse(byte[] bytes, int from, int to, ByteSink out) {
      if (from == to) {
        return Fit.NONE;
      }
      return pattern == null
          ? parser.parse(bytes, from, to, out)
          : pattern.parse(bytes, from, to, out);
    }
  }
}
