package dev.secsort.internal.format;

import dev.secsort.internal.order.KeyRule;
import dev.secsort.internal.order.KeyType;
import dev.secsort.internal.order.Spellings;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.order.TypeInference;
import dev.secsort.internal.order.ValueFormat;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A key whose column has been found and whose format has been chosen.
 *
 * @param index the column's place, counted from 0
 * @param spellings its table's, but with the column's own time pattern if it has one
 */
public record KeyColumn(KeySpec spec, int index, KeyRule rule, Spellings spellings)
    implements Serializable {

  public @Nullable KeyType statedType() {
    return spec.type();
  }

  public String name() {
    return "column " + spec.column();
  }

  public KeyColumn withFormat(ValueFormat format) {
    return new KeyColumn(spec, index, rule.withFormat(format), spellings);
  }

  /** Whether the values had a say in the format. */
  public boolean dependsOnValues() {
    return spec.type() == null || spec.type().hasSpellings();
  }

  /** Whether some values could make this the format of a key that {@link #dependsOnValues}. */
  public boolean allows(ValueFormat format) {
    if (format == ValueFormat.PATTERN && spellings.timeFormat() == null) {
      return false;
    } else if (spec.type() != null) {
      return format.type() == spec.type();
    }
    return !isUntypedGroupKey() || (format != ValueFormat.SIZE && format != ValueFormat.DOTTED);
  }

  /** Whether it only groups, and has no stated type. */
  public boolean isUntypedGroupKey() {
    return rule.keepsSpellingsApart();
  }

  /** Whether it orders as text by no choice of the user's, perhaps because of a word for null. */
  public boolean fellBackToText() {
    return rule.inferred() && !isUntypedGroupKey() && rule.format() == ValueFormat.TEXT;
  }

  /** What these values say about how to read it. */
  public TypeInference infer(Tally own, Tally bothSides) {
    return TypeInference.of(own, bothSides, spec.type(), isUntypedGroupKey(), spellings);
  }
}
