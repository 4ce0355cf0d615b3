package dev.secsort.internal.request;

import static java.util.stream.Collectors.joining;

import dev.secsort.error.UsageException;
import dev.secsort.internal.format.Column;
import dev.secsort.internal.format.OutputColumn;
import dev.secsort.internal.job.record.RecordField;
import dev.secsort.internal.message.Messages;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that functions and the output can name: the input's, then a join's right side's, and
 * for the output also the added ones.
 */
final class JobColumns {
  /** A column, counted from 0, of one side. */
  record Place(Side side, int index) {}

  private final Side left;
  private final @Nullable Side right;
  private final List<Call> added;

  /** The right side's columns that are no keys, and what each is called in the output. */
  private final List<Integer> rightColumns = new ArrayList<>();

  private final List<String> rightNames = new ArrayList<>();

  JobColumns(Side left, @Nullable Side right, List<Call> added) {
    this.left = left;
    this.right = right;
    this.added = added;
    List<String> taken = new ArrayList<>(left.table.names());
    for (int index = 0; right != null && index < right.table.width(); index++) {
      if (!right.isKey(index)) {
        List<String> names = right.table.names();
        String name = names.isEmpty() ? Integer.toString(index + 1) : names.get(index);
        while (!name.isEmpty() && taken.contains(name)) {
          name += "_right";
        }
        rightColumns.add(index);
        rightNames.add(name);
        taken.add(name);
      }
    }
    requireNewNames(added, taken);
  }

  /** Refuses a call whose name is taken, or is that of an earlier call. */
  static void requireNewNames(List<Call> calls, List<String> taken) {
    Set<String> names = new HashSet<>(taken);
    for (Call call : calls) {
      if (!names.add(call.name())) {
        throw call.wrong(
            "there is already a column " + Messages.quote(call.name()) + "; choose another name");
      }
    }
  }

  /** Finds a column that is read from a file. Positions run on from the left side to the right. */
  Place find(Column column) {
    List<String> names = new ArrayList<>(left.table.names());
    int leftWidth = left.table.width();
    names.addAll(Collections.nCopies(leftWidth - names.size(), ""));
    names.addAll(rightNames);
    List<Integer> found = column.candidates(names);
    if (right != null
        && found.size() == 1
        && found.get(0) >= leftWidth
        && found.get(0) < names.size()) {
      return new Place(right, rightColumns.get(found.get(0) - leftWidth));
    } else if (right != null && found.isEmpty() && right.table.isBlank()) {
      return new Place(right, 0);
    }
    try {
      return new Place(left, left.table.indexOf(column));
    } catch (UsageException e) {
      String joined =
          rightNames.stream().map(Messages::quote).collect(joining(", ", ". The join adds ", ""));
      String why =
          addedIndex(column) >= 0
              ? ". An added column can be written, but no function can read it"
              : "";
      throw new UsageException(e.getMessage() + (rightNames.isEmpty() ? "" : joined) + why);
    }
  }

  private int addedIndex(Column column) {
    return column instanceof Column.Name name
        ? added.stream().map(Call::name).toList().indexOf(name.name())
        : -1;
  }

  /**
   * Finds columns for the output. Call it once, after all functions are bound: the numbers of added
   * columns follow those of all the right side's fields.
   */
  List<OutputColumn> forOutput(List<Column> columns) {
    List<@Nullable OutputColumn> read = new ArrayList<>();
    columns.forEach(column -> read.add(addedIndex(column) >= 0 ? null : outputOf(find(column))));
    List<OutputColumn> all = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      OutputColumn column = read.get(i);
      all.add(column != null ? column : addedColumn(addedIndex(columns.get(i))));
    }
    return all;
  }

  /** Likewise, for all that follows a whole row. */
  List<OutputColumn> appended() {
    List<OutputColumn> all = new ArrayList<>();
    rightColumns.forEach(
        index -> all.add(outputOf(new Place(Objects.requireNonNull(right), index))));
    IntStream.range(0, added.size()).forEach(index -> all.add(addedColumn(index)));
    return all;
  }

  @SuppressWarnings("ReferenceEquality")
  private OutputColumn outputOf(Place place) {
    if (place.side() == left) {
      return new OutputColumn.Read(place.index());
    }
    int named = rightColumns.indexOf(place.index());
    int field = place.side().carry(new RecordField.Text(place.index()));
    return new OutputColumn.Computed(named < 0 ? "" : rightNames.get(named), field - 1);
  }

  private OutputColumn addedColumn(int index) {
    return new OutputColumn.Computed(added.get(index).name(), joinedFields() + index);
  }

  /** How many fields a join gives a record: all of the right side's, but for its flags. */
  int joinedFields() {
    return right == null ? 0 : right.fieldCount() - 1;
  }
}
