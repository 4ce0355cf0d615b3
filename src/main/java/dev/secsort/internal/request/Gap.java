package dev.secsort.internal.request;

import dev.secsort.error.UsageException;
import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.order.KeyType;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A distance between two values of an order key.
 *
 * @param size in seconds, for times
 * @param type {@code TIME} if it was written with a unit, or else {@code NUMBER}
 */
record Gap(BigDecimal size, KeyType type) {
  private static final Pattern SYNTAX = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+) ?(ms|s|m|h|d|)");

  static Gap parse(String text) {
    Matcher parts = SYNTAX.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new UsageException(
          Messages.quote(text)
              + " is no gap; give a number, with ms, s, m, h or d for times, such as 30m");
    }
    String seconds =
        switch (parts.group(2)) {
          case "ms" -> "0.001";
          case "m" -> "60";
          case "h" -> "3600";
          case "d" -> "86400";
          default -> "1";
        };
    return new Gap(
        new BigDecimal(parts.group(1)).multiply(new BigDecimal(seconds)),
        parts.group(2).isEmpty() ? KeyType.NUMBER : KeyType.TIME);
  }

  /**
   * Refuses a gap of the wrong kind for a key of numbers or times. No distance is 0 of anything.
   */
  void requireFit(KeyColumn key, String written) {
    KeyType keyType = key.rule().format().type();
    if (keyType != type && size.signum() != 0) {
      throw new UsageException(
          written
              + ": "
              + key.name()
              + (keyType == KeyType.TIME
                  ? " holds times, so give the gap a unit: ms, s, m, h or d"
                  : " holds numbers, so give the gap as a plain number"));
    }
  }
}
