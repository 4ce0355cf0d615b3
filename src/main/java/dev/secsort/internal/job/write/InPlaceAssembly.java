package dev.secsort.internal.job.write;

import dev.secsort.error.SortException;
import dev.secsort.internal.job.finish.Segment;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.storage.SectionWriter;
import dev.secsort.internal.storage.StagedFile;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;

/**
 * Partitions write straight into the output file. That spares a copy, but needs each one's size
 * before it is sorted.
 */
final class InPlaceAssembly implements Assembly {
  private final Plan plan;
  private final GrowingFile file;
  private final long[] sizes;
  private final Set<Integer> splitsCounted = new HashSet<>();

  InPlaceAssembly(Plan plan, GrowingFile file) {
    this.plan = plan;
    this.file = file;
    sizes = new long[plan.layout().partitions()];
  }

  @Override
  public boolean needsSizes() {
    return true;
  }

  /** All reading is over before any partition is written. */
  @Override
  public synchronized void expect(int split, long[] bytesOfRanges) {
    if (splitsCounted.add(split)) { // It may be read twice.
      for (int range = 0; range < bytesOfRanges.length; range++) {
        sizes[plan.layout().partitionOf(range)] += bytesOfRanges[range];
      }
    }
  }

  @Override
  public synchronized Optional<SectionWriter> writerOf(int partition) {
    return Optional.of(
        file.writerAt(plan.output().header().length + Arrays.stream(sizes, 0, partition).sum()));
  }

  @Override
  public void takePartition(int partition, List<Segment> segments) {
    file.startSync();
  }

  /** Checks that the sections are in place, end to end. */
  @Override
  public StagedFile finish(Part part, int parts, DoubleConsumer progress) {
    long end = 0;
    for (Part.Chunk chunk : part.chunks()) {
      if (chunk instanceof Part.Stored stored && stored.section().offset() != end) {
        throw new SortException("internal check failed: a piece of the output is out of place");
      }
      end += chunk.length();
    }
    progress.accept(1);
    return file.finish(part);
  }
}
