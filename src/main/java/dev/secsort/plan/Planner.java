package dev.secsort.plan;

import dev.secsort.bytes.ByteSink;
import dev.secsort.job.JobOptions;
import dev.secsort.job.Placement;
import dev.secsort.sort.Batch;
import dev.secsort.sort.Boundaries;
import dev.secsort.sort.ExternalSorter;
import dev.secsort.sort.Records;
import dev.secsort.table.RowEncoder;
import dev.secsort.table.RowSchema;
import java.util.ArrayList;
import java.util.List;

/** Sizes a job, cuts its input into splits, and draws its range boundaries from a seeded sample. */
public final class Planner {
  private static final long SIZING_BYTES = 16 << 10;

  /** A longer key would add little to the sample but its size. */
  private static final int LONGEST_SAMPLED_KEY = 1 << 10;

  private final Request request;
  private final Input input;
  private final Sampler sampler;

  private Planner(Request request, Input input) {
    this.request = request;
    this.input = input;
    sampler = new Sampler(input.files(), input.schema().dialect(), input.schema().fieldsNeeded());
  }

  /** Plans for {@code threads} tasks at a time in each process. */
  public static Plan plan(Request request, Input input, Placement placement, int threads) {
    Planner planner = new Planner(request, input);
    JobOptions options = request.options();
    long bytes = input.dataBytes();
    long recordBytes = (long) (bytes * planner.growth());
    Layout layout =
        Layout.of(bytes, recordBytes, options.memory(), threads, placement, options.tuning());
    List<Split> splits = Split.cut(input.files(), layout.splitBytes());
    return new Plan(
        options, placement, input, request.limit(), layout, splits, planner.boundaries(layout));
  }

  /** How many bytes of sort memory a byte of input becomes, going by the first rows. */
  private double growth() {
    RowEncoder encoder = new RowEncoder(input.schema());
    ByteSink record = new ByteSink();
    long[] bytesInAndOut = {1, 1};
    sampler.read(
        sampler.head(SIZING_BYTES),
        Sampler.QUICK_REACH,
        (file, row) -> {
          record.clear();
          encoder.encode(row, record);
          row.selectRow();
          bytesInAndOut[0] += row.to() - row.from() + 1;
          bytesInAndOut[1] += record.size() + ExternalSorter.BYTES_AN_ENTRY;
        });
    return (double) bytesInAndOut[1] / bytesInAndOut[0];
  }

  private Boundaries boundaries(Layout layout) {
    Batch sample = new Batch();
    if (layout.ranges() > 1) {
      List<Sampler.Probe> probes = sampler.spread(layout.probes(), Layout.PROBE_BYTES);
      int threads = InputSurvey.threads(request);
      List<List<Sampler.Probe>> shares = new ArrayList<>();
      for (long share = 0; share < threads; share++) {
        int from = (int) (share * probes.size() / threads);
        shares.add(probes.subList(from, (int) ((share + 1) * probes.size() / threads)));
      }
      for (Batch keys : Parallel.map(shares, threads, this::sampleKeys)) {
        for (int i = 0; i < keys.count(); i++) {
          sample.addFrom(keys, i);
        }
      }
    }
    RowSchema schema = input.schema();
    return Boundaries.draw(
        sample,
        layout.ranges(),
        schema.distinct() ? Boundaries.Scope.KEY : Boundaries.Scope.KEY_AND_POSITION);
  }

  /** Records of the probes' rows, with no payload. */
  private Batch sampleKeys(List<Sampler.Probe> probes) {
    RowEncoder encoder = new RowEncoder(input.schema());
    ByteSink record = new ByteSink();
    Batch keys = new Batch();
    sampler.read(
        probes,
        Sampler.QUICK_REACH,
        (file, row) -> {
          record.clear();
          if (encoder.encode(row, record) == null) {
            ByteSink out = keys.sink();
            int start = Records.begin(out);
            int groupEnd = out.size();
            int length = Math.min(Records.keyLength(record.bytes(), 0), LONGEST_SAMPLED_KEY);
            out.append(record.bytes(), Records.keyStart(record.bytes(), 0), length);
            Records.end(out, start, groupEnd, out.size());
            keys.added(Input.position(file, row.nextOffset()));
          }
        });
    return keys;
  }
}
