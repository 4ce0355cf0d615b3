package dev.secsort.key;

import dev.secsort.bytes.ByteSink;
import java.util.Objects;

/** Writes one column's values as order-preserving keys. Not thread-safe. */
public abstract class KeyEncoder {
  private final KeyRule rule;
  final ValueSurvey survey;

  private KeyEncoder(KeyRule rule, Spellings spellings) {
    this.rule = rule;
    this.survey = new ValueSurvey(spellings);
  }

  public static KeyEncoder of(KeyRule rule, Spellings spellings) {
    return switch (rule.reading()) {
      case TEXT, NATURAL, NOCASE -> new Textual(rule, spellings);
      case POINT, COMMA ->
          new Parsed(rule, spellings, new NumberParser(rule.reading(), spellings)::parse);
      case YEAR_FIRST, DAY_FIRST, MONTH_FIRST, CLOCK ->
          new Parsed(rule, spellings, new TimeParser(rule.reading())::parse);
      case PATTERN ->
          new Parsed(
              rule,
              spellings,
              new TimePattern(Objects.requireNonNull(spellings.timeFormat()))::parse);
    };
  }

  /**
   * Appends the key of a value, from an array that has slack, and returns the value's {@link Fit}.
   * The key is of no use unless the rule's reading accepts that fit.
   */
  public abstract int write(byte[] bytes, int from, int to, ByteSink out);

  final void writeNull(ByteSink out) {
    KeyFormat.writeNull(rule.nullsFirst(), out);
  }

  final void applyDirection(ByteSink out, int start) {
    if (rule.descending()) {
      KeyFormat.invert(out, start);
    }
  }

  private interface Parser {
    int parse(byte[] bytes, int from, int to, ByteSink out);
  }

  private static final class Textual extends KeyEncoder {
    private final TextKeys textKeys = new TextKeys();
    private final Reading reading;
    private final boolean inferred;

    Textual(KeyRule rule, Spellings spellings) {
      super(rule, spellings);
      reading = rule.reading();
      inferred = rule.inferred();
    }

    @Override
    public int write(byte[] bytes, int from, int to, ByteSink out) {
      if (from == to) {
        writeNull(out);
        return Fit.NULL;
      }
      int start = out.size();
      if (reading == Reading.TEXT) {
        KeyFormat.writeText(bytes, from, to, out);
      } else if (reading == Reading.NATURAL) {
        TextKeys.writeNatural(bytes, from, to, out);
      } else {
        textKeys.writeFolded(bytes, from, to, out);
      }
      applyDirection(out, start);
      return inferred ? survey.fit(bytes, from, to) : Fit.NONE;
    }
  }

  private static final class Parsed extends KeyEncoder {
    private final Parser parser;
    private final int wanted;
    private final boolean keepsSpellingsApart;

    Parsed(KeyRule rule, Spellings spellings, Parser parser) {
      super(rule, spellings);
      this.parser = parser;
      wanted = rule.reading().bit();
      keepsSpellingsApart = rule.keepsSpellingsApart();
    }

    @Override
    public int write(byte[] bytes, int from, int to, ByteSink out) {
      int start = out.size();
      int fit = from == to ? Fit.NULL : parser.parse(bytes, from, to, out);
      if ((fit & wanted) != 0) {
        applyDirection(out, start);
      } else {
        out.resize(start);
        writeNull(out);
        fit = survey.fit(bytes, from, to);
      }
      if (keepsSpellingsApart) {
        int spellingStart = out.size();
        KeyFormat.writeText(bytes, from, to, out);
        applyDirection(out, spellingStart);
      }
      return fit;
    }
  }
}
