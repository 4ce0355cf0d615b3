package dev.secsort.internal.request;

import dev.secsort.error.SortException;
import dev.secsort.error.UsageException;
import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.TypeMessages;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.order.KeyType;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.order.TypeInference;
import dev.secsort.internal.order.ValueFormat;
import dev.secsort.job.JobListener;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Chooses each typed column's type and spelling from a sample. The run then checks the choice
 * against every value, so a value that does not fit is reported there, with its true line.
 */
final class TypeChoice {
  private final Request request;
  private final List<Side> sides;
  private final StatedTypes stated;
  private final List<TypeSample> samples;

  /** Gives each side its types. A key gets one type for all sides. */
  TypeChoice(Request request, List<Side> sides) {
    this.request = request;
    this.sides = sides;
    stated = new StatedTypes(request, sides);
    samples = sides.stream().map(side -> new TypeSample(side, stated.columnsOf(side))).toList();
    for (int side = 0; side < sides.size(); side++) {
      List<KeyColumn> typed = new ArrayList<>();
      for (int column = 0; column < sides.get(side).wanted.size(); column++) {
        typed.add(choose(sides.get(side), samples.get(side), column));
      }
      sides.get(side).setTypes(typed);
    }
  }

  private KeyColumn choose(Side side, TypeSample sample, int column) {
    Tally own = sample.all.get(column);
    Tally shared =
        column < side.keyCount
            ? Tally.sum(samples.stream().map(each -> each.all.get(column)).toList())
            : own;
    KeyColumn key = sample.columns.get(column);
    KeyType type =
        key.statedType() == null && shared.values() == 0
            ? side.wanted.get(column).ifNoValues()
            : key.statedType();
    TypeInference inference =
        TypeInference.of(own, shared, type, key.isUntypedGroupKey(), key.spellings());
    KeyColumn chosen = key.withFormat(inference.format());
    Tally.Example open = inference.openValue(sample.head.get(column));
    // The run would refuse it too, only later. With a limit it is left to the run, since check must
    // accept rows whose spelling was settled by others that a sort dropped.
    if (open != null && request.limit() == null) {
      throw side.table
          .files()
          .get(open.file())
          .faultAt(open.line(), new TypeMessages(chosen).ambiguity(open, inference));
    }
    return chosen;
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
            .faultAt(text.line(), problem + ", such as " + text.quoted());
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
      KeyType type = column.statedType();
      if (type == null
          || (format != ValueFormat.PATTERN && !format.toString().equals(type.toString()))) {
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
    for (String pattern : stated.unusedPatterns(columns)) {
      listener.note(
          "--time-format is not used, since no key's values follow " + Messages.quote(pattern));
    }
    if (request.options().decimalMark() != null
        && formats.stream()
            .noneMatch(
                format -> format.type() == KeyType.NUMBER || format.type() == KeyType.SIZE)) {
      listener.note("--decimal-mark is not used, since no key's values are numbers with that mark");
    }
  }
}
