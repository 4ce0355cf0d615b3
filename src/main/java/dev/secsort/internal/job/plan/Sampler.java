package dev.secsort.internal.job.plan;

import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.RowBatch;
import dev.secsort.internal.format.RowReader;
import dev.secsort.internal.format.Table;
import dev.secsort.internal.storage.Content;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Reads rows from the start of the input, or from seeded places all through it. */
public final class Sampler {

  private static final long SEED = 0x5EC5027;

  /** A stream gives all its sample from its start, and the planner should not unpack it all. */
  private static final long MOST_FROM_A_STREAM = 2L << 20;

  /** The rows that start within {@code bytes} of an offset in a file; at least one. */
  public record Probe(int file, long offset, long bytes) {}

  /** Takes sampled rows, of which some may be empty or short. */
  public interface Visitor {
    void visit(int file, RowBatch rows) throws BadRowException;
  }

  private final List<InputFile> files;
  private final Table table;
  private final int firstFile;
  private final int fieldsNeeded;
  private final long totalBytes;

  /** Visitors get the index of a file in the table, plus {@code firstFile}. */
  public Sampler(Table table, int fieldsNeeded, int firstFile) {
    this.table = table;
    this.firstFile = firstFile;
    files = table.files();
    this.fieldsNeeded = fieldsNeeded;
    totalBytes = files.stream().mapToLong(InputFile::dataBytes).sum();
  }

  public long totalBytes() {
    return totalBytes;
  }

  /** The first bytes of the input. Line numbers are true here, unlike in other probes. */
  public List<Probe> head(long bytes) {
    List<Probe> probes = new ArrayList<>();
    long left = bytes;
    for (int index = 0; index < files.size() && left > 0; index++) {
      probes.add(new Probe(index, files.get(index).dataStart(), left));
      left -= files.get(index).dataBytes();
    }
    return probes;
  }

  /** One probe at a random place in each of {@code count} equal stretches. */
  public List<Probe> spread(int count, long bytesEach) {
    SplittableRandom random = new SplittableRandom(SEED);
    List<Probe> probes = new ArrayList<>();
    int index = 0;
    long before = 0;
    for (int stretch = 0; stretch < count && totalBytes > 0; stretch++) {
      long place = (long) ((stretch + random.nextDouble()) / count * (totalBytes - 1));
      while (place >= before + files.get(index).dataBytes()) {
        before += files.get(index++).dataBytes();
      }
      InputFile file = files.get(index);
      if (file.source().canSplit()) {
        probes.add(new Probe(index, file.dataStart() + place - before, bytesEach));
      } else {
        boolean again = !probes.isEmpty() && probes.get(probes.size() - 1).file() == index;
        long earlier = again ? probes.remove(probes.size() - 1).bytes() : 0;
        long bytes = Math.min(earlier + bytesEach, MOST_FROM_A_STREAM);
        probes.add(new Probe(index, file.dataStart(), bytes));
      }
    }
    return probes;
  }

  /** Reads probes that are in input order. */
  public void read(List<Probe> probes, RowReader.Landing landing, Visitor visitor) {
    long usualBytes = probes.isEmpty() ? 0 : Math.min(probes.get(0).bytes(), 64 << 10);
    RowReader reader = table.newReader(fieldsNeeded, (int) usualBytes + 1024);
    int from = 0;
    while (from < probes.size()) {
      int index = probes.get(from).file();
      int to = from + 1;
      while (to < probes.size() && probes.get(to).file() == index) {
        to++;
      }
      List<Probe> ofFile = probes.subList(from, to);
      files
          .get(index)
          .read(
              content -> {
                for (Probe probe : ofFile) {
                  read(content, probe, landing, reader, visitor);
                }
                return ofFile;
              });
      from = to;
    }
  }

  private void read(
      Content content, Probe probe, RowReader.Landing landing, RowReader reader, Visitor visitor)
      throws IOException {
    InputFile file = files.get(probe.file());
    try {
      if (probe.offset() == file.dataStart()) {
        reader.start(content, file);
      } else {
        reader.startAt(content, file, probe.offset(), landing);
      }
      long end = reader.nextOffset() + probe.bytes();
      while (reader.nextBatch(end)) {
        visitor.visit(firstFile + probe.file(), reader.rows());
      }
    } catch (BadRowException e) {
      // The run will meet this row too, and knows its line and whether an earlier one is bad.
    }
  }
}
