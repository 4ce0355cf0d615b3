package dev.secsort.internal.request;

import dev.secsort.error.SortException;
import dev.secsort.error.UsageException;
import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.KeySpec;
import dev.secsort.internal.order.KeyRule;
import dev.secsort.internal.order.KeyType;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.order.TypeInference;
import dev.secsort.internal.order.ValueFormat;
import dev.secsort.job.JobListener;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Chooses each typed column's type and spelling from a sample. The run then checks the choice
 * against every value, so a value that does not fit is reported there, with its true line.
 */
final class TypeChoice {
  private final Request request;
  private final List<Side> sides;
  private final List<TypeSample> samples;

  /** Gives each side its types. A key gets one type for all sides. */
  TypeChoice(Request request, List<Side> sides) {
    this.request = request;
    this.sides = sides;
    samples = sides.stream().map(TypeSample::new).toList();
    for (int side = 0; side < sides.size(); side++) {
      List<KeyColumn> typed = new ArrayList<>();
      for (int column = 0; column < sides.get(side).wanted.size(); column++) {
        typed.add(choose(sides.get(side), samples.get(side), column));
      }
      sides.get(side).setTypes(typed);
    }
  }

  private KeyColumn choose(Side side, TypeSample sample, int column) {
    Side.Wanted wanted = side.wanted.get(column);
    Tally own = sample.all.get(column);
    Tally shared =
        column < side.keyCount
            ? Tally.sum(samples.stream().map(each -> each.all.get(column)).toList())
            : own;
    KeySpec spec = wanted.spec();
    KeyType type = spec.type() == null && shared.values() == 0 ? wanted.ifNoValues() : spec.type();
    TypeInference inference = TypeInference.of(own, shared, type, side.table.spellings());

    boolean inferred = spec.type() == null;
    // The last rows of a group should be real values, not its nulls.
    boolean fromEnd = request.limit() != null && request.limit().fromEnd();
    boolean nullsFirst =
        Objects.requireNonNullElse(
            spec.nullsFirst(), fromEnd && wanted.role() == Side.Role.ORDER_KEY);
    KeyRule rule =
        new KeyRule(
            inference.format(),
            inferred,
            spec.descending(),
            nullsFirst,
            inferred && wanted.role() == Side.Role.GROUP_KEY);
    KeyColumn key = new KeyColumn(spec, wanted.index(), rule);
    Tally.Example open = inference.openValue(sample.head.get(column));
    if (open != null) {
      throw side.table.files().get(open.file()).faultAt(open.line(), key.ambiguity(open));
    }
    return key;
  }

  /** Refuses a column of text, for what {@code user}, an option, computes with it. */
  void requireNumbersOrTimes(Side side, int column, String user) {
    KeyColumn key = side.typed().get(column);
    KeyType type = key.rule().format().type();
    if (type == KeyType.NUMBER || type == KeyType.TIME) {
      return;
    }
    String problem = user + " needs numbers or times, but " + key.name() + " is " + type;
    if (key.statedType() != null) {
      throw new UsageException(problem);
    }
    Tally.Example text = samples.get(sides.indexOf(side)).head.get(column).firstText();
    throw text == null
        ? new SortException(problem)
        : side.table
            .files()
            .get(text.file())
            .faultAt(text.line(), problem + ", such as " + text.value());
  }

  /** Tells the user of every choice that was not theirs. */
  void report(JobListener listener) {
    List<KeyColumn> columns =
        sides.stream()
            .filter(side -> !side.table.isBlank())
            .flatMap(side -> side.typed().stream())
            .toList();
    Set<String> choices = new LinkedHashSet<>();
    for (KeyColumn column : columns) {
      ValueFormat format = column.rule().format();
      KeyType stated = column.statedType();
      if (stated == null
          || (format != ValueFormat.PATTERN && !format.toString().equals(stated.toString()))) {
        choices.add(column.name() + " as " + format);
      }
    }
    if (!choices.isEmpty()) {
      listener.note("reading " + String.join(", ", choices));
    }
    List<ValueFormat> formats = columns.stream().map(column -> column.rule().format()).toList();
    if (formats.isEmpty()) {
      return;
    }
    if (request.options().timeFormat() != null && !formats.contains(ValueFormat.PATTERN)) {
      listener.note("--time-format is not used, since no key's values follow it");
    }
    if (request.options().decimalMark() != null
        && formats.stream().noneMatch(format -> format.type() == KeyType.NUMBER)) {
      listener.note("--decimal-mark is not used, since no key's values are numbers with that mark");
    }
  }
}
