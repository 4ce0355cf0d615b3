package dev.secsort.internal.order;

import dev.secsort.internal.bytes.ByteSink;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Encodes dates and times. */
final class TimeEncoder extends ParsingEncoder {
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
  int parse(byte[] bytes, int from, int to, ByteSink out) {
    if (from == to) {
      return FormatMask.NONE;
    }
    return pattern == null
        ? parser.parse(bytes, from, to, out)
        : pattern.parse(bytes, from, to, out);
  }
}
