package dev.secsort.internal.job.read;

import static java.util.stream.Collectors.joining;

import dev.secsort.error.SortException;
import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.job.plan.Input;
import dev.secsort.internal.job.record.RecordSchema;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.order.ValueFormat;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a sort could have written the input.
 *
 * <p>Nearly always one {@link OrderCheck} shows that. But the sort chose its types from its input,
 * and these were chosen from a sample of its output. So a failure is tried again: first with the
 * types of all rows, and then, if the sort dropped rows, with any types that those may have given.
 */
public final class OutputCheck {
  /** Text comes first: it ties the fewest rows, which leaves the least to the later keys. */
  private static final List<ValueFormat> FORMATS_TO_TRY =
      Stream.concat(
              Stream.of(ValueFormat.TEXT, ValueFormat.DOTTED),
              Arrays.stream(ValueFormat.values())
                  .filter(format -> format.type().hasSpellings() || format == ValueFormat.SIZE))
          .toList();

  private final RecordSchema schema;
  private final JobListener listener;
  private final boolean distinct;
  private final @Nullable Long limit;

  /** Takes the options of the sort. */
  public OutputCheck(Input input, JobOptions job, JobListener listener) {
    schema = input.sides().get(0);
    this.listener = listener;
    distinct = job.distinct();
    limit = job.head() != null ? job.head() : job.tail();
  }

  /** Throws for the first row that is bad or out of order. Each try takes new {@code rejects}. */
  public Ledger run(Supplier<@Nullable Rejects> rejects) {
    try {
      return verify(schema.typed(), rejects);
    } catch (SortException failure) {
      if (schema.typed().stream().noneMatch(KeyColumn::dependsOnValues)) {
        throw failure;
      }
      ColumnSurvey survey = new ColumnSurvey(schema.typed(), schema.widths().needed());
      survey.scan(schema.table(), () -> false);
      return retry(survey.tallies(), rejects, failure);
    }
  }

  private Ledger retry(
      List<Tally> tallies, Supplier<@Nullable Rejects> rejects, SortException first) {
    List<KeyColumn> keys = new ArrayList<>();
    for (KeyColumn key : schema.typed()) {
      Tally tally = tallies.get(keys.size());
      keys.add(tally.values() == 0 ? key : key.withFormat(key.infer(tally, tally).format()));
    }
    SortException failure = first;
    if (!keys.equals(schema.typed())) {
      noteChanges(schema.typed(), keys, "going by all rows");
      try {
        return verify(keys, rejects);
      } catch (SortException e) {
        failure = e;
      }
    }
    Ledger ledger = distinct || limit != null ? allowForDroppedRows(keys, tallies) : null;
    if (ledger == null) {
      throw failure;
    }
    return ledger;
  }

  private Ledger verify(List<KeyColumn> keys, Supplier<@Nullable Rejects> rejects) {
    Input input = inputWith(keys);
    Ledger ledger = new OrderCheck(input, rejects.get()).run();
    ledger.verify(input, 1);
    return ledger;
  }

  /** Finds, key by key, a format under which the rows are in order. There may be none. */
  private @Nullable Ledger allowForDroppedRows(List<KeyColumn> keys, List<Tally> tallies) {
    List<KeyColumn> found = new ArrayList<>();
    Pass pass = null;
    for (int key = 0; key < keys.size(); key++) {
      pass = firstInOrder(found, possibleReadings(key, keys.get(key), tallies.get(key)));
      if (pass == null) {
        return null;
      }
      found.add(pass.lastKey);
    }
    // A limit has dropped nothing unless some group has reached it.
    if (pass == null || !(distinct || pass.largestGroup >= Objects.requireNonNull(limit))) {
      return null;
    }
    noteChanges(keys, found, "as rows that the sort dropped may have required");
    return pass.ledger;
  }

  private record Pass(KeyColumn lastKey, Ledger ledger, long largestGroup) {}

  private @Nullable Pass firstInOrder(List<KeyColumn> earlier, List<KeyColumn> readings) {
    for (KeyColumn reading : readings) {
      Input input = inputWith(Stream.concat(earlier.stream(), Stream.of(reading)).toList());
      try {
        OrderCheck check = new OrderCheck(input, null).measuringGroups();
        Ledger ledger = check.run();
        ledger.verifyRows(input, 1);
        return new Pass(reading, ledger, check.largestGroup());
      } catch (SortException e) {
        // The next reading may do. If none does, the first failure is the one to tell.
      }
    }
    return null;
  }

  /** Only a limit loses values, and only those of order keys; the rest just grow rarer. */
  private List<KeyColumn> possibleReadings(int place, KeyColumn key, Tally tally) {
    ValueFormat own = key.rule().format();
    boolean hasAllItsValues = limit == null || place < schema.groupKeys();
    boolean isUnanimous = own != ValueFormat.TEXT && own != ValueFormat.DOTTED && tally.fits(own);
    if (!key.dependsOnValues() || (hasAllItsValues && isUnanimous)) {
      return List.of(key);
    }
    return FORMATS_TO_TRY.stream()
        .filter(format -> tally.fits(format) && key.allows(format))
        .map(key::withFormat)
        .toList();
  }

  /** The input as read by these keys, which may be only the first few. */
  private Input inputWith(List<KeyColumn> keys) {
    return Input.of(List.of(schema.withOnlyKeys(keys)));
  }

  private void noteChanges(List<KeyColumn> before, List<KeyColumn> after, String why) {
    String changes =
        after.stream()
            .filter(key -> !before.contains(key))
            .map(key -> key.name() + " as " + key.rule().format())
            .collect(joining(", "));
    if (!changes.isEmpty()) {
      listener.note("reading " + changes + " instead, " + why);
    }
  }
}
