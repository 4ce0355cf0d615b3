package dev.secsort.internal.job.write;

import dev.secsort.error.SortException;
import dev.secsort.internal.job.finish.PartitionFinisher;
import dev.secsort.internal.job.finish.Segment;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.storage.Section;
import dev.secsort.internal.storage.StagedFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;

/**
 * Copies each segment into the output file as soon as all before it are written, so that copying
 * and the disk's work overlap the sort. No step may run twice, since a copied piece is deleted.
 */
final class EagerAssembly implements Assembly {
  private final Plan plan;
  private final GrowingFile file;
  private final BitSet sorted = new BitSet();
  private final NavigableMap<Integer, Segment> byPlace = new TreeMap<>();

  /** The file's chunks that some task has copied, or is copying. The header needs no copy. */
  private final List<Part.Chunk> claimed = new ArrayList<>();

  private long claimedBytes;

  EagerAssembly(Plan plan, GrowingFile file) {
    this.plan = plan;
    this.file = file;
    claimed.add(new Part.Text(plan.output().header()));
    claimedBytes = plan.output().header().length;
  }

  @Override
  public void takePartition(int partition, List<Segment> segments) {
    synchronized (this) {
      segments.forEach(segment -> byPlace.put(segment.place(), segment));
      sorted.set(partition);
    }
    copyKnownStart();
  }

  @Override
  public void takeStretch(Segment segment) {
    synchronized (this) {
      byPlace.put(segment.place(), segment);
    }
    copyKnownStart();
  }

  private void copyKnownStart() {
    claim(knownStart()).run();
    file.startSync();
  }

  /** The chunks that the file starts with, whatever the other tasks give. */
  private synchronized List<Part.Chunk> knownStart() {
    List<Segment> written =
        byPlace.headMap(PartitionFinisher.firstPlaceOf(sorted.nextClearBit(0))).values().stream()
            .takeWhile(segment -> !(segment instanceof Segment.Waiting))
            .toList();
    List<Part.Chunk> chunks =
        new PartLayout(plan.output(), Long.MAX_VALUE, written).parts().get(0).chunks();
    // The last group may go on, and so may not be closed yet.
    boolean endsInText = chunks.get(chunks.size() - 1) instanceof Part.Text;
    return chunks.subList(0, chunks.size() - (endsInText ? 1 : 0));
  }

  /** Takes on those of the file's first chunks that no task has, and gives the work to do. */
  private synchronized Runnable claim(List<Part.Chunk> start) {
    if (start.size() <= claimed.size()) {
      return () -> {};
    }
    Part fresh = new Part(0, List.copyOf(start.subList(claimed.size(), start.size())));
    long offset = claimedBytes;
    claimed.addAll(fresh.chunks());
    claimedBytes += fresh.length();
    return () -> file.copyTo(offset, out -> fresh.moveTo(out, share -> {}));
  }

  @Override
  public StagedFile finish(Part part, int parts, DoubleConsumer progress) {
    claim(part.chunks()).run();
    synchronized (this) {
      if (!sectionsOf(claimed).equals(sectionsOf(part.chunks()))) {
        throw new SortException("internal check failed: a piece of the output is out of place");
      }
    }
    progress.accept(1);
    return file.finish(part);
  }

  private static List<Section> sectionsOf(List<Part.Chunk> chunks) {
    return chunks.stream()
        .filter(Part.Stored.class::isInstance)
        .map(chunk -> ((Part.Stored) chunk).section())
        .toList();
  }
}
