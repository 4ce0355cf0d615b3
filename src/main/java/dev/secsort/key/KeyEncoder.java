package dev.secsort.key;

import dev.secsort.bytes.ByteSink;
import dev.secsort.bytes.SliceWriter;
import dev.secsort.bytes.Slices;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Adds one column's values to the keys of a batch of rows. Not thread-safe.
 *
 * <p>Each kind has its own copy of the loop over the rows, so that the JIT compiles it for that
 * kind alone.
 */
public abstract class KeyEncoder {
  final SliceWriter keys = new SliceWriter();

  private KeyEncoder() {}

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
   * Gives each row's key so far, followed by its value's; valid until the next call. Puts each
   * value's {@link Fit} in {@code fits}. A key is of no use unless the rule's reading accepts that.
   */
  public abstract Slices extend(Slices keysSoFar, Slices values, int count, int[] fits);

  @SuppressWarnings("ReferenceEquality")
  private static int begin(Slices keysSoFar, int row, ByteSink out) {
    int start = out.size();
    if (keysSoFar != Slices.EMPTY) {
      keysSoFar.copy(row, out);
    }
    return start;
  }

  private static final class Texts extends KeyEncoder {
    private final TextKeys textKeys = new TextKeys();
    private final KeyRule rule;
    private final ValueSurvey survey;

    Texts(KeyRule rule, Spellings spellings) {
      this.rule = rule;
      survey = new ValueSurvey(spellings);
    }

    @Override
    public Slices extend(Slices keysSoFar, Slices values, int count, int[] fits) {
      ByteSink out = keys.start();
      for (int row = 0; row < count; row++) {
        int start = begin(keysSoFar, row, out);
        write(values.bytes(), values.from(row), values.to(row), out);
        keys.endRow(row, start);
      }
      if (rule.inferred()) {
        survey.fitAll(values, count, fits);
      } else {
        Arrays.fill(fits, Fit.NONE);
      }
      return keys.finish();
    }

    private void write(byte[] bytes, int from, int to, ByteSink out) {
      if (from == to) {
        KeyFormat.writeNull(rule.nullsFirst(), out);
        return;
      }
      int start = out.size();
      if (rule.reading() == Reading.TEXT) {
        KeyFormat.writeText(bytes, from, to, out);
      } else if (rule.reading() == Reading.NATURAL) {
        TextKeys.writeNatural(bytes, from, to, out);
      } else {
        textKeys.writeFolded(bytes, from, to, out);
      }
      if (rule.descending()) {
        KeyFormat.invert(out, start);
      }
    }
  }

  private abstract static class Parsed extends KeyEncoder {
    final KeyRule rule;
    private final ValueSurvey survey;
    private final int wanted;

    Parsed(KeyRule rule, Spellings spellings) {
      this.rule = rule;
      survey = new ValueSurvey(spellings);
      wanted = rule.reading().bit();
    }

    /** Completes what a parser wrote from {@code start} on, and returns the value's whole fit. */
    final int complete(int fit, Slices values, int row, ByteSink out, int start) {
      if ((fit & wanted) == 0) {
        return replaceByNull(values, row, out, start);
      }
      if (rule.keepsSpellingsApart()) {
        writeSpelling(values, row, out, start);
      }
      if (rule.descending()) {
        KeyFormat.invert(out, start);
      }
      return fit;
    }

    private int replaceByNull(Slices values, int row, ByteSink out, int start) {
      out.resize(start);
      KeyFormat.writeNull(rule.nullsFirst(), out);
      if (rule.keepsSpellingsApart()) {
        KeyFormat.writeText(values.bytes(), values.from(row), values.to(row), out);
        if (rule.descending()) {
          KeyFormat.invert(out, start + 1);
        }
      }
      return survey.fit(values.bytes(), values.from(row), values.to(row));
    }

    void writeSpelling(Slices values, int row, ByteSink out, int valueStart) {
      KeyFormat.writeText(values.bytes(), values.from(row), values.to(row), out);
    }
  }

  private static final class Numbers extends Parsed {
    /** Ids are nearly always plain digits, so that spelling takes one byte. Text starts with 01. */
    private static final int PLAIN_SPELLING = 0x02;

    private static final int ABOVE_PLAIN_SPELLING = 0x03;

    private final NumberParser parser;

    Numbers(KeyRule rule, Spellings spellings) {
      super(rule, spellings);
      parser = new NumberParser(rule.reading(), spellings);
    }

    @Override
    public Slices extend(Slices keysSoFar, Slices values, int count, int[] fits) {
      ByteSink out = keys.start();
      for (int row = 0; row < count; row++) {
        int start = begin(keysSoFar, row, out);
        int valueStart = out.size();
        int fit = parser.parse(values.bytes(), values.from(row), values.to(row), out);
        fits[row] = complete(fit, values, row, out, valueStart);
        keys.endRow(row, start);
      }
      return keys.finish();
    }

    @Override
    void writeSpelling(Slices values, int row, ByteSink out, int valueStart) {
      if (parser.sawOnlyDigits() && values.bytes()[values.from(row)] != '0') {
        out.write(PLAIN_SPELLING);
        return;
      }
      if (DecimalFormat.followsPlainSpelling(
          values.bytes(), values.from(row), values.to(row), out.bytes(), valueStart)) {
        out.write(ABOVE_PLAIN_SPELLING);
      }
      super.writeSpelling(values, row, out, valueStart);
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
    public Slices extend(Slices keysSoFar, Slices values, int count, int[] fits) {
      ByteSink out = keys.start();
      for (int row = 0; row < count; row++) {
        int start = begin(keysSoFar, row, out);
        int valueStart = out.size();
        int fit = parse(values.bytes(), values.from(row), values.to(row), out);
        fits[row] = complete(fit, values, row, out, valueStart);
        keys.endRow(row, start);
      }
      return keys.finish();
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
