package dev.secsort.benchmark;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.Opener;
import dev.secsort.internal.format.RowReader;
import dev.secsort.internal.job.plan.Input;
import dev.secsort.internal.job.record.RowEncoder;
import dev.secsort.internal.request.JobBinder;
import dev.secsort.internal.request.Request;
import dev.secsort.internal.sort.ExternalSorter;
import dev.secsort.internal.sort.Page;
import dev.secsort.internal.sort.Records;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.storage.Content;
import dev.secsort.job.JobOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Nanoseconds a row in the hot loops, on about one range's worth of rows in memory. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(InnerLoops.ROWS)
@Fork(
    value = 1,
    jvmArgs = {"-XX:+UseSerialGC", "-XX:-UseCompressedOops", "-XX:-UseFPUForSpilling"})
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class InnerLoops {
  static final int ROWS = 50_000;

  @Param({"pairs", "months", "events", "prefix", "quoted"})
  public String shape;

  private Content text;
  private InputFile inputFile;
  private RowReader reader;
  private RowEncoder encoder;
  private final ByteSink records = new ByteSink();
  private final ExternalSorter sorter =
      new ExternalSorter(
          Long.MAX_VALUE,
          () -> {
            throw new IllegalStateException("nothing spills");
          });

  @Setup
  public void generate() throws IOException, BadRowException {
    Path file = Files.createTempFile("inner-loops", "");
    GenerateData.main(new String[] {shape, String.valueOf(ROWS), "1", file.toString()});
    Request request =
        Request.parse(JobOptions.builder().inputs(List.of(file.toString())).header(true).build());
    Input input = JobBinder.bind(request, Opener.onWorkers(), note -> {}).input();
    inputFile = input.files().get(0);
    text = Content.of(Files.readAllBytes(file));
    Files.delete(file);
    reader = input.sides().get(0).newReader(128 << 10);
    encoder = new RowEncoder(input.sides().get(0), 0);
    read(
        batch ->
            batch.drainTo(
                (bytes, record) -> records.append(bytes, record, Records.size(bytes, record))));
  }

  private long read(RowEncoder.Output output) throws IOException, BadRowException {
    reader.start(text, inputFile);
    while (reader.nextBatch(Long.MAX_VALUE)) {
      if (output != null) {
        encoder.encode(0, reader.rows(), output);
      }
    }
    return reader.nextLine();
  }

  @Benchmark
  public long scan() throws IOException, BadRowException {
    return read(null);
  }

  @Benchmark
  public long scanAndEncode() throws IOException, BadRowException {
    return read(batch -> {});
  }

  @Benchmark
  public long sort() {
    sorter.clear();
    sorter.add(Page.of(records.bytes(), 0, records.size()));
    RowCount count = new RowCount();
    sorter.sorted().drainTo(count);
    return count.checksum();
  }
}
