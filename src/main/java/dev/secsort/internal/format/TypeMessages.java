package dev.secsort.internal.format;

import static java.util.stream.Collectors.joining;

import dev.secsort.internal.message.Messages;
import dev.secsort.internal.order.FormatMask;
import dev.secsort.internal.order.KeyType;
import dev.secsort.internal.order.PatternAdvice;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.order.TypeInference;
import dev.secsort.internal.order.ValueFormat;
import java.util.ArrayList;
import java.util.List;

/**
 * Words the refusals of values that disagree with a column's type. Remedies are ready for a shell.
 */
public final class TypeMessages {
  /** A longer value is no word for null, and a message would cut it short. */
  private static final int LONGEST_MARKER = 40;

  private final KeyColumn key;
  private final ValueFormat format;

  public TypeMessages(KeyColumn key) {
    this.key = key;
    format = key.rule().format();
  }

  /**
   * Why a value cannot be read as the column is. Text is no remedy for an amount to compute with.
   */
  public String misfit(Tally.Example value, boolean isAmount) {
    String problem = value.quoted() + " in " + key.name() + " is not a " + format;
    List<String> remedies = new ArrayList<>();
    if (key.statedType() == null) {
      problem += ", unlike the values that its type was chosen from";
      String others =
          isAmount
              ? ""
              : (value.isSize() ? typed(KeyType.SIZE) + ", " : "") + asText() + ", or as ";
      remedies.add("state the type, as " + others + typed(format.type()) + " with --rejects");
    } else if (format == ValueFormat.PATTERN) {
      problem +=
          ": it does not follow " + Messages.quote(String.valueOf(key.spellings().timeFormat()));
    } else if (format.type() == KeyType.TIME) {
      remedies.add("for another spelling, state --time-format");
    }
    if (value.mask() == FormatMask.NONE && value.text().length() <= LONGEST_MARKER) {
      remedies.add("if it means no value, state " + asNull(value.text()));
    }
    return remedies.isEmpty() ? problem : problem + "; " + String.join("; ", remedies);
  }

  /** Why a number cannot be computed with. */
  public String notComputable(Tally.Example value) {
    return value.quoted()
        + " in "
        + key.name()
        + " cannot be computed with: it is not finite, or has over 1,000 digits";
  }

  /** Why a column is refused whose only texts are these. */
  public String commonMarkers(List<String> markers) {
    return key.name()
        + " would be ordered as text only because of "
        + markers.stream().map(Messages::quote).collect(joining(" and "))
        + "; if that means no value, state "
        + markers.stream().map(TypeMessages::asNull).collect(joining(" "))
        + "; or else state the type, as "
        + asText();
  }

  /** Why a value that can be read in two ways is refused. */
  public String ambiguity(Tally.Example value, TypeInference inference) {
    return value.quoted()
        + " in "
        + key.name()
        + " can be read in more than one way, and no other value settles which; state "
        + spellingOptions(value, inference);
  }

  /** Why the run fails when all values together call for another format than the sample did. */
  public String contradiction(TypeInference actual, Tally.Example value) {
    KeyType type = actual.format().type();
    String remedy;
    if (type == format.type()) {
      remedy = spellingOptions(value, actual) + ", with --rejects";
    } else if (type == KeyType.TEXT || type == KeyType.NATURAL) {
      remedy = "the type, as " + asText();
    } else {
      remedy = "the type, as " + asText() + ", or as " + typed(type) + " with --rejects";
    }
    return key.name()
        + " was taken as "
        + format
        + " from a sample, but most of its values are "
        + actual.format()
        + ", unlike "
        + value.quoted()
        + "; state "
        + remedy;
  }

  private String spellingOptions(Tally.Example value, TypeInference inference) {
    if (format.type() == KeyType.NUMBER) {
      return "--decimal-mark . or --decimal-mark ,";
    }
    List<String> patterns = PatternAdvice.patternsFor(value.text(), inference);
    return patterns.isEmpty()
        ? "its java.time pattern with --time-format"
        : patterns.stream()
            .map(pattern -> "--time-format " + forShell(column() + "=" + pattern))
            .collect(joining(" or "));
  }

  private String asText() {
    return typed(KeyType.TEXT) + " or " + typed(KeyType.NATURAL);
  }

  private String typed(KeyType type) {
    return forShell(column() + ":" + type);
  }

  /** After a space, a value that starts with a minus could be taken for an option. */
  private static String asNull(String marker) {
    return "--null" + (marker.startsWith("-") ? "=" : " ") + forShell(marker);
  }

  /** The column as a key must name it. */
  private String column() {
    if (key.spec().column() instanceof Column.Name named) {
      String name = named.name();
      return name.matches("[\\d\\s]*|.*[,:=\"'].*") ? '"' + name.replace("\"", "\"\"") + '"' : name;
    }
    return key.spec().column().toString();
  }

  private static String forShell(String word) {
    String shown = Messages.escape(word);
    return shown.matches("[\\p{L}\\d_.:/=+-]+") ? shown : "'" + shown.replace("'", "'\\''") + "'";
  }
}
