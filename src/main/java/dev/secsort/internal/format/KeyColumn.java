package dev.secsort.internal.format;

import dev.secsort.internal.order.KeyRule;
import dev.secsort.internal.order.KeyType;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.order.ValueFormat;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A key whose column has been found and whose format has been chosen. It words the messages about
 * values that disagree with that choice.
 *
 * @param index the column's place, counted from 0
 */
public record KeyColumn(KeySpec spec, int index, KeyRule rule) implements Serializable {

  public @Nullable KeyType statedType() {
    return spec.type();
  }

  public String name() {
    return "column " + spec.column();
  }

  /** Why a value, already quoted, cannot be read as this column is. */
  public String misfit(String value) {
    ValueFormat format = rule.format();
    String problem = value + " in " + name() + " is not a " + format;
    if (spec.type() == null) {
      return problem
          + ", unlike the values that its type was chosen from; state the type, as "
          + typed(KeyType.TEXT)
          + ", or as "
          + typed(format.type())
          + " with --rejects";
    }
    boolean mayNeedPattern = format.type() == KeyType.TIME && format != ValueFormat.PATTERN;
    return mayNeedPattern ? problem + " (for another spelling, state --time-format)" : problem;
  }

  /** Why a number, already quoted, cannot be computed with. */
  public String notComputable(String value) {
    return value
        + " in "
        + name()
        + " cannot be computed with: it is not finite, or has over 1,000 digits";
  }

  /** Why a value that can be read in two ways is refused. */
  public String ambiguity(Tally.Example example) {
    return example.value()
        + " in "
        + name()
        + " can be read in more than one way, and no other value settles which; state "
        + spellingOption();
  }

  /** Why the run fails when all values together call for another format than the sample did. */
  public String contradiction(ValueFormat actual, Tally.Example example) {
    return name()
        + " was taken as "
        + rule.format()
        + " from a sample, but most of its values are "
        + actual
        + ", unlike "
        + example.value()
        + "; state "
        + (actual.type() == rule.format().type()
            ? spellingOption()
            : "the type, as " + typed(KeyType.TEXT) + " or " + typed(actual.type()));
  }

  private String spellingOption() {
    return rule.format().type() == KeyType.NUMBER
        ? "--decimal-mark . or --decimal-mark ,"
        : "--time-format, such as d/M/yyyy or M/d/yyyy";
  }

  private String typed(KeyType type) {
    return spec.column() + ":" + type;
  }
}
