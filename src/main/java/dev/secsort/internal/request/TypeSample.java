package dev.secsort.internal.request;

import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.RowReader;
import dev.secsort.internal.job.plan.Sampler;
import dev.secsort.internal.job.read.ColumnSurvey;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.order.TypeInference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The values of one side's typed columns in a sample of its rows. */
final class TypeSample {
  /** An input up to this size is looked at whole. */
  private static final long WHOLE_BYTES = 1 << 20;

  private static final long HEAD_BYTES = 64 << 10;
  private static final int PROBES = 64;
  private static final long PROBE_BYTES = 4 << 10;

  /** A look further ends with so many values, which is more than any sample has. */
  private static final long ENOUGH_VALUES = 1_000_000;

  private final Side side;
  private final Sampler sampler;

  final List<KeyColumn> columns;

  /** Of rows from the start on, whose lines are known. */
  final List<Tally> head;

  final List<Tally> all;

  /** Takes the side's typed columns, whose formats are yet to be chosen. */
  TypeSample(Side side, List<KeyColumn> columns) {
    this.side = side;
    this.columns = columns;
    sampler = new Sampler(side.table, side.fieldsNeeded(), 0);
    boolean isWhole = sampler.totalBytes() <= WHOLE_BYTES;
    head =
        new ArrayList<>(
            tally(sampler.head(isWhole ? WHOLE_BYTES : HEAD_BYTES), RowReader.Landing.EXACT));
    List<Tally> quick = isWhole ? head : withProbes(RowReader.Landing.QUICK);
    // A quick probe may have landed inside a long quoted field, on lines that only look like rows.
    boolean isInDoubt =
        side.table.hasFalseRowStarts() && !inferences(quick).equals(inferences(head));
    all = new ArrayList<>(isInDoubt ? withProbes(RowReader.Landing.EXACT) : quick);
    lookFurther();
  }

  private List<Tally> withProbes(RowReader.Landing landing) {
    List<Tally> tallies = tally(sampler.spread(PROBES, PROBE_BYTES), landing);
    for (int i = 0; i < tallies.size(); i++) {
      tallies.get(i).addAll(head.get(i), 0);
    }
    return tallies;
  }

  private List<Tally> tally(List<Sampler.Probe> probes, RowReader.Landing landing) {
    ColumnSurvey survey = new ColumnSurvey(columns, side.fieldsNeeded());
    sampler.read(probes, landing, survey::add);
    return survey.tallies();
  }

  /** Reads on from the start, for the columns of which the sample says too little. */
  private void lookFurther() {
    List<Integer> unsettled =
        IntStream.range(0, columns.size())
            .filter(i -> !settles(all.get(i), columns.get(i), 1))
            .boxed()
            .toList();
    if (unsettled.isEmpty()) {
      return;
    }
    List<KeyColumn> sought = unsettled.stream().map(columns::get).toList();
    ColumnSurvey survey = new ColumnSurvey(sought, side.fieldsNeeded());
    List<Tally> found = survey.tallies();
    survey.scan(
        side.table,
        () ->
            IntStream.range(0, sought.size())
                .allMatch(i -> settles(found.get(i), sought.get(i), ENOUGH_VALUES)));
    for (int i = 0; i < sought.size(); i++) {
      head.set(unsettled.get(i), found.get(i));
      all.set(unsettled.get(i), found.get(i));
    }
  }

  private static boolean settles(Tally tally, KeyColumn column, long fewestValues) {
    return !column.dependsOnValues()
        || (tally.values() >= fewestValues && !column.infer(tally, tally).isOpen());
  }

  private List<TypeInference> inferences(List<Tally> tallies) {
    return IntStream.range(0, tallies.size())
        .mapToObj(i -> columns.get(i).infer(tallies.get(i), tallies.get(i)))
        .toList();
  }
}
