package dev.secsort.internal.format;

import dev.secsort.error.UsageException;
import dev.secsort.internal.job.record.Position;
import dev.secsort.internal.message.Messages;
import java.io.Serializable;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** A column as a user writes it: a position counted from 1, or a header name. */
public sealed interface Column extends Serializable {

  int LAST_POSITION = 1 << 18;

  /** The places, counted from 0, that this could mean under a header. */
  List<Integer> candidates(List<String> header);

  record Position(int number) implements Column {
    @Override
    public List<Integer> candidates(List<String> header) {
      return List.of(number - 1);
    }

    @Override
    public String toString() {
      return Integer.toString(number);
    }
  }

  record Name(String name) implements Column {
    /** The exact matches, or else those that differ only in case and outer spaces. */
    @Override
    public List<Integer> candidates(List<String> header) {
      List<Integer> exact = matches(header, UnaryOperator.identity());
      return exact.isEmpty() ? matches(header, Name::loosely) : exact;
    }

    private List<Integer> matches(List<String> header, UnaryOperator<String> form) {
      String wanted = form.apply(name);
      List<Integer> found = new ArrayList<>();
      for (int i = 0; i < header.size(); i++) {
        if (form.apply(header.get(i)).equals(wanted)) {
          found.add(i);
        }
      }
      return found;
    }

    /** What two names have in common if they differ only in case and outer spaces. */
    public static String loosely(String text) {
      String composed = Normalizer.normalize(text, Normalizer.Form.NFC);
      return composed.replace('\u00A0', ' ').strip().toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
      return Messages.quote(name);
    }
  }

  static Column parse(String text) {
    String bare = text.strip();
    if (bare.length() >= 2 && bare.startsWith("\"") && bare.endsWith("\"")) {
      return new Name(bare.substring(1, bare.length() - 1).replace("\"\"", "\""));
    } else if (bare.isEmpty()) {
      throw new UsageException("a column is missing: give a position or a name");
    } else if (bare.length() > 1 && bare.charAt(0) == '0') {
      return new Name(text);
    } else if (!bare.chars().allMatch(next -> next >= '0' && next <= '9')) {
      return new Name(text);
    }
    int number = bare.length() > 9 ? 0 : Integer.parseInt(bare);
    if (number < 1 || number > LAST_POSITION) {
      throw new UsageException(
          "column "
              + bare
              + ": positions run from 1 to "
              + LAST_POSITION
              + "; put a name made of digits in double quotes, as '\""
              + bare
              + "\"'");
    }
    return new Position(number);
  }

  /** Cuts a list at its commas, except those in a quoted name. */
  static List<String> splitList(String list) {
    List<String> items = new ArrayList<>();
    boolean quoted = false;
    int start = 0;
    for (int at = 0; at < list.length(); at++) {
      if (list.charAt(at) == '"' && list.substring(start).stripLeading().startsWith("\"")) {
        quoted = !quoted;
      } else if (list.charAt(at) == ',' && !quoted) {
        items.add(list.substring(start, at));
        start = at + 1;
      }
    }
    items.add(list.substring(start));
    return items;
  }
}
