package dev.secsort.internal.request;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.format.RowReader;
import dev.secsort.internal.job.plan.Sampler;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.order.TypeInference;
import dev.secsort.internal.order.ValueSurvey;
import java.util.List;
import java.util.stream.IntStream;

/** The values of one side's typed columns in a sample of its rows. */
final class TypeSample {
  /** An input up to this size is looked at whole. */
  private static final long WHOLE_BYTES = 1 << 20;

  private static final long HEAD_BYTES = 64 << 10;
  private static final int PROBES = 64;
  private static final long PROBE_BYTES = 4 << 10;

  private final Side side;
  private final Sampler sampler;

  /** Of the first rows, whose lines are known. */
  final List<Tally> head;

  final List<Tally> all;

  TypeSample(Side side) {
    this.side = side;
    sampler = new Sampler(side.table, side.fieldsNeeded(), 0);
    boolean isWhole = sampler.totalBytes() <= WHOLE_BYTES;
    head = tally(sampler.head(isWhole ? WHOLE_BYTES : HEAD_BYTES), RowReader.Landing.EXACT);
    List<Tally> quick = isWhole ? head : withProbes(RowReader.Landing.QUICK);
    // A quick probe may have landed inside a long quoted field, on lines that only look like rows.
    boolean isInDoubt =
        side.table.hasFalseRowStarts() && !inferences(quick).equals(inferences(head));
    all = isInDoubt ? withProbes(RowReader.Landing.EXACT) : quick;
  }

  private List<Tally> withProbes(RowReader.Landing landing) {
    List<Tally> tallies = tally(sampler.spread(PROBES, PROBE_BYTES), landing);
    for (int i = 0; i < tallies.size(); i++) {
      tallies.get(i).addAll(head.get(i), example -> example);
    }
    return tallies;
  }

  private List<Tally> tally(List<Sampler.Probe> probes, RowReader.Landing landing) {
    List<Tally> tallies = side.wanted.stream().map(column -> new Tally()).toList();
    ValueSurvey survey = new ValueSurvey(side.table.spellings());
    int fieldsNeeded = side.fieldsNeeded();
    sampler.read(
        probes,
        landing,
        (file, rows) -> {
          rows.padTo(fieldsNeeded);
          for (int i = 0; i < tallies.size(); i++) {
            Slices values = rows.values(side.wanted.get(i).index());
            for (int row = 0; row < rows.count(); row++) {
              if (rows.isData(row, fieldsNeeded)) {
                int mask = survey.formatsOf(values.bytes(), values.from(row), values.to(row));
                tallies.get(i).add(mask, values, row, file, rows.line(row));
              }
            }
          }
        });
    return tallies;
  }

  private List<TypeInference> inferences(List<Tally> tallies) {
    return IntStream.range(0, tallies.size())
        .mapToObj(
            i ->
                TypeInference.of(
                    tallies.get(i), side.wanted.get(i).spec().type(), side.table.spellings()))
        .toList();
  }
}
