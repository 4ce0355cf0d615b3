package dev.secsort.internal.job.plan;

import dev.secsort.internal.format.Parallel;
import dev.secsort.internal.format.RowReader;
import dev.secsort.internal.job.record.RecordSchema;
import dev.secsort.internal.job.record.RowEncoder;
import dev.secsort.internal.sort.Batch;
import dev.secsort.internal.sort.Boundaries;
import dev.secsort.internal.sort.ExternalSorter;
import dev.secsort.internal.sort.KeySample;
import dev.secsort.internal.sort.Records;
import dev.secsort.job.JobOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Sizes a job, cuts its input into splits, and draws its range boundaries from a seeded sample. */
public final class Planner {
  private static final long SIZING_BYTES = 16 << 10;

  /** More rows from one place would add little to the sample but its size. */
  private static final int MOST_ROWS_A_PROBE = 48;

  private final RecordSchema schema;
  private final Sampler sampler;
  private final Sizes sizes;

  /** For one side of the input. */
  private Planner(Input input, int side) {
    schema = input.sides().get(side);
    sampler = new Sampler(schema.table(), schema.widths().read(), input.firstFileOf(side));
    sizes = Sizes.of(schema, sampler);
  }

  /** Plans for {@code threads} tasks at a time in each process. */
  public static Plan plan(
      JobOptions options, Job job, Placement placement, int threads, Tuning tuning) {
    Input input = job.input();
    List<Planner> sides =
        IntStream.range(0, input.sides().size())
            .mapToObj(side -> new Planner(input, side))
            .toList();
    // Several files may not divide evenly into few splits.
    boolean wantsLongSplits =
        job.operators().thinning().prefersLongSplits() && input.files().size() == 1;
    Layout layout =
        Layout.of(
            input.dataBytes(),
            sides.stream().mapToLong(Planner::recordBytes).sum(),
            options.memory(),
            threads,
            placement,
            wantsLongSplits,
            tuning);
    KeySample sample = new KeySample();
    for (Planner side : layout.ranges() > 1 ? sides : List.<Planner>of()) {
      double share = side.sampler.totalBytes() / (double) Math.max(1, input.dataBytes());
      side.sampleKeys(
          (int) Math.ceil(layout.probes() * share), Parallel.threadsFor(options), sample);
    }
    Boundaries boundaries =
        Boundaries.draw(
            sample,
            layout.ranges(),
            job.operators().needsTiesTogether()
                ? Boundaries.Scope.KEY
                : Boundaries.Scope.KEY_AND_POSITION);
    return new Plan(
        options,
        placement,
        input,
        job.operators(),
        job.output(),
        layout,
        Split.cut(input, layout.splitBytes()),
        boundaries,
        new Seams(layout, boundaries));
  }

  /** How many bytes of sort memory the side becomes. */
  private long recordBytes() {
    return (long) ((double) sizes.recordBytes / sizes.textBytes * sampler.totalBytes());
  }

  /** The totals of a side's first rows. They start at 1, so that each can be divided by. */
  private static final class Sizes implements RowEncoder.Output {
    private long rows = 1;
    private long textBytes = 1;
    private long recordBytes = 1;

    static Sizes of(RecordSchema schema, Sampler sampler) {
      RowEncoder encoder = new RowEncoder(schema, 0);
      Sizes sizes = new Sizes();
      sampler.read(
          sampler.head(SIZING_BYTES),
          RowReader.Landing.QUICK,
          (file, rows) -> {
            sizes.rows += rows.count();
            sizes.textBytes += rows.whole().to(rows.count() - 1) - rows.whole().from(0) + 1;
            encoder.encode(file, rows, sizes);
          });
      return sizes;
    }

    @Override
    public void accept(Batch batch) {
      for (int row = batch.from(); row < batch.to(); row++) {
        recordBytes +=
            Records.size(batch.bytes(), batch.records()[row]) + ExternalSorter.BYTES_AN_ENTRY;
      }
    }

    long textBytesARow() {
      return Layout.divideUp(textBytes, rows);
    }
  }

  private void sampleKeys(int count, int threads, KeySample sample) {
    List<Sampler.Probe> probes =
        sampler.spread(
            count, Math.min(Layout.PROBE_BYTES, MOST_ROWS_A_PROBE * sizes.textBytesARow()));
    List<List<Sampler.Probe>> shares = new ArrayList<>();
    for (long share = 0; share < threads; share++) {
      int from = (int) (share * probes.size() / threads);
      shares.add(probes.subList(from, (int) ((share + 1) * probes.size() / threads)));
    }
    Parallel.map(shares, threads, this::keysAt).forEach(sample::addAll);
  }

  private KeySample keysAt(List<Sampler.Probe> probes) {
    RowEncoder encoder = new RowEncoder(schema, 0);
    KeySample keys = new KeySample();
    sampler.read(
        probes, RowReader.Landing.QUICK, (file, rows) -> encoder.encode(file, rows, keys::add));
    return keys;
  }
}
