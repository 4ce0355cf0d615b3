package dev.secsort.internal.job.plan;

import dev.secsort.internal.request.Request;
import dev.secsort.internal.format.Parallel;

import dev.secsort.internal.job.read.RowEncoder;
import dev.secsort.internal.format.delimited.RowSchema;
import dev.secsort.internal.sort.Boundaries;
import dev.secsort.internal.sort.ExternalSorter;
import dev.secsort.internal.sort.KeySample;
import dev.secsort.internal.sort.Limit;
import dev.secsort.internal.sort.LimitFilter;
import dev.secsort.internal.sort.Records;
import dev.secsort.job.JobOptions;
import java.util.ArrayList;
import java.util.List;

/** Sizes a job, cuts its input into splits, and draws its range boundaries from a seeded sample. */
public final class Planner {
  private static final long SIZING_BYTES = 16 << 10;

  private final Request request;
  private final Input input;
  private final Sampler sampler;

  private Planner(Request request, Input input) {
    this.request = request;
    this.input = input;
    sampler = new Sampler(input.files(), input.schema().dialect(), input.schema().fieldsNeeded());
  }

  /** Plans for {@code threads} tasks at a time in each process. */
  public static Plan plan(
      Request request, Input input, Placement placement, int threads, Tuning tuning) {
    Planner planner = new Planner(request, input);
    JobOptions options = request.options();
    long bytes = input.dataBytes();
    long recordBytes = (long) (bytes * planner.growth());
    Limit limit = request.limit();
    // Several files may not divide evenly into few splits.
    boolean wantsLongSplits =
        limit != null && LimitFilter.suits(limit) && input.files().size() == 1;
    Layout layout =
        Layout.of(
            bytes, recordBytes, options.memory(), threads, placement, wantsLongSplits, tuning);
    List<Split> splits = Split.cut(input.files(), layout.splitBytes());
    return new Plan(options, placement, input, limit, layout, splits, planner.boundaries(layout));
  }

  /** How many bytes of sort memory a byte of input becomes, going by the first rows. */
  private double growth() {
    RowEncoder encoder = new RowEncoder(input.schema());
    long[] bytesInAndOut = {1, 1};
    RowEncoder.Output sizes =
        batch -> {
          for (int row = batch.from(); row < batch.to(); row++) {
            bytesInAndOut[1] +=
                Records.size(batch.bytes(), batch.records()[row]) + ExternalSorter.BYTES_AN_ENTRY;
          }
        };
    sampler.read(
        sampler.head(SIZING_BYTES),
        Sampler.QUICK_REACH,
        (file, rows) -> {
          bytesInAndOut[0] += rows.whole().to(rows.count() - 1) - rows.whole().from(0) + 1;
          encoder.encode(file, rows, sizes);
        });
    return (double) bytesInAndOut[1] / bytesInAndOut[0];
  }

  private Boundaries boundaries(Layout layout) {
    KeySample sample = new KeySample();
    if (layout.ranges() > 1) {
      List<Sampler.Probe> probes = sampler.spread(layout.probes(), Layout.PROBE_BYTES);
      int threads = InputSurvey.threads(request);
      List<List<Sampler.Probe>> shares = new ArrayList<>();
      for (long share = 0; share < threads; share++) {
        int from = (int) (share * probes.size() / threads);
        shares.add(probes.subList(from, (int) ((share + 1) * probes.size() / threads)));
      }
      Parallel.map(shares, threads, this::sampleKeys).forEach(sample::addAll);
    }
    RowSchema schema = input.schema();
    return Boundaries.draw(
        sample,
        layout.ranges(),
        schema.distinct() ? Boundaries.Scope.KEY : Boundaries.Scope.KEY_AND_POSITION);
  }

  private KeySample sampleKeys(List<Sampler.Probe> probes) {
    RowEncoder encoder = new RowEncoder(input.schema());
    KeySample keys = new KeySample();
    sampler.read(
        probes, Sampler.QUICK_REACH, (file, rows) -> encoder.encode(file, rows, keys::add));
    return keys;
  }
}
