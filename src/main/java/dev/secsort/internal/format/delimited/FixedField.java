package dev.secsort.internal.format.delimited;

import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import java.io.Serializable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A column of fixed-width lines: its first and last character, counted from 1. */
public record FixedField(String name, int first, int last) implements Serializable {
  private static final Pattern SYNTAX = Pattern.compile("(.+?)= *(\\d{1,8})(?: *- *(\\d{1,8}))?");

  static FixedField parse(String text) {
    Matcher parts = SYNTAX.matcher(text.strip());
    if (parts.matches()) {
      int first = Integer.parseInt(parts.group(2));
      int last = parts.group(3) == null ? first : Integer.parseInt(parts.group(3));
      if (first >= 1 && last >= first) {
        return new FixedField(parts.group(1).strip(), first, last);
      }
    }
    throw new UsageException(
        "--fields "
            + Messages.quote(text)
            + ": give NAME=FIRST-LAST, counting characters from 1, such as year=16-19");
  }
}
