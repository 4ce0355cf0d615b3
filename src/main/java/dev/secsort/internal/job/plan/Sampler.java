package dev.secsort.internal.job.plan;

import dev.secsort.internal.format.delimited.BadRowException;
import dev.secsort.internal.format.delimited.Dialect;
import dev.secsort.internal.format.delimited.RowFinder;
import dev.secsort.internal.format.delimited.RowScanner;
import dev.secsort.internal.format.delimited.Rows;
import dev.secsort.internal.storage.Content;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Reads rows from the start of the input, or from seeded places all through it. */
final class Sampler {
  /** How far to look back for quotes when a rare misplaced probe would do no harm. */
  static final int QUICK_REACH = 512;

  private static final long SEED = 0x5EC5027;

  /** A stream gives all its sample from its start, and the planner should not unpack it all. */
  private static final long MOST_FROM_A_STREAM = 2L << 20;

  /** The rows that start within {@code bytes} of an offset in a file; at least one. */
  record Probe(int file, long offset, long bytes) {}

  /** Takes sampled rows, of which some may be empty or short. */
  interface Visitor {
    void visit(int file, Rows rows) throws BadRowException;
  }

  private final List<InputFile> files;
  private final Dialect dialect;
  private final int fieldsNeeded;
  private final long totalBytes;
  private final LongRowGate longRows = LongRowGate.forSampling();

  Sampler(List<InputFile> files, Dialect dialect, int fieldsNeeded) {
    this.files = files;
    this.dialect = dialect;
    this.fieldsNeeded = fieldsNeeded;
    totalBytes = files.stream().mapToLong(InputFile::dataBytes).sum();
  }

  boolean fitsIn(long bytes) {
    return totalBytes <= bytes;
  }

  /** The first bytes of the input. Line numbers are true here, unlike in other probes. */
  List<Probe> head(long bytes) {
    List<Probe> probes = new ArrayList<>();
    long left = bytes;
    for (int index = 0; index < files.size() && left > 0; index++) {
      probes.add(new Probe(index, files.get(index).dataStart(), left));
      left -= files.get(index).dataBytes();
    }
    return probes;
  }

  /** One probe at a random place in each of {@code count} equal stretches. */
  List<Probe> spread(int count, long bytesEach) {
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

  /** Reads probes that are in input order. See {@link RowFinder#start} for {@code reach}. */
  void read(List<Probe> probes, int reach, Visitor visitor) {
    try (LongRowGate.Pass pass = longRows.newPass()) {
      read(probes, reach, pass, visitor);
    }
  }

  private void read(List<Probe> probes, int reach, LongRowGate.Pass pass, Visitor visitor) {
    long usualBytes = probes.isEmpty() ? 0 : Math.min(probes.get(0).bytes(), 64 << 10);
    RowScanner scanner = new RowScanner(dialect, fieldsNeeded, (int) usualBytes + 1024);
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
                  read(pass.watch(content), probe, reach, scanner, visitor);
                }
                return ofFile;
              });
      from = to;
    }
  }

  private void read(Content content, Probe probe, int reach, RowScanner scanner, Visitor visitor)
      throws IOException {
    InputFile file = files.get(probe.file());
    try {
      if (probe.offset() == file.dataStart()) {
        scanner.start(content, file.dataStart(), file.firstLine());
      } else {
        new RowFinder(content, dialect, file.dataStart(), file.knownLines())
            .start(scanner, probe.offset(), reach);
      }
      long end = scanner.nextOffset() + probe.bytes();
      while (scanner.nextBatch(end)) {
        visitor.visit(probe.file(), scanner.rows());
      }
    } catch (BadRowException e) {
      // The run will meet this row too, and knows its line and whether an earlier one is bad.
    }
  }
}
