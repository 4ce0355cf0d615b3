package dev.secsort.internal.job.write;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.secsort.error.SortException;
import dev.secsort.internal.job.plan.Layout;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.scratch.Extent;
import dev.secsort.internal.storage.Compression;
import dev.secsort.internal.storage.SectionWriter;
import dev.secsort.internal.storage.StagedFile;
import dev.secsort.internal.storage.Storage;
import dev.secsort.internal.storage.Target;
import dev.secsort.internal.storage.Workspace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * The output file under its temporary name, for partitions to write their pieces straight into.
 * That spares joining them, but needs a local file, and each piece's size before it is sorted.
 */
public final class InPlaceOutput {
  private final Target target;
  private final Workspace workspace;
  private final byte[] headerLine;
  private final Layout layout;
  private final long[] sizes;
  private final Set<Integer> splitsCounted = new HashSet<>();
  private @Nullable StagedFile file;
  private volatile CompletableFuture<?> syncs = CompletableFuture.completedFuture(null);

  private InPlaceOutput(Plan plan, Target target, Workspace workspace) {
    this.target = target;
    this.workspace = workspace;
    headerLine = plan.output().header();
    layout = plan.layout();
    sizes = new long[layout.partitions()];
  }

  /** There is one only if every row that is read is written, as a line of its own. */
  public static @Nullable InPlaceOutput of(
      Plan plan, Destination destination, Workspace workspace) {
    Target target = destination.output();

    boolean isPlainFile =
        Storage.isLocal(target.path())
            && !target.isStream()
            && !destination.isFolder()
            && Compression.of(target.name()) == Compression.NONE;
    return plan.hasKnownSizes() && isPlainFile ? new InPlaceOutput(plan, target, workspace) : null;
  }

  /** Takes a split's share of each range. All reading is over before any piece is written. */
  public synchronized void expect(int split, long[] shares) {
    if (splitsCounted.add(split)) { // It may be read twice.
      for (int range = 0; range < shares.length; range++) {
        sizes[layout.partitionOf(range)] += shares[range];
      }
    }
  }

  public synchronized SectionWriter writerOf(int partition) {
    long offset = headerLine.length;
    for (int earlier = 0; earlier < partition; earlier++) {
      offset += sizes[earlier];
    }
    return SectionWriter.within(file().path(), target.name(), offset);
  }

  private synchronized StagedFile file() {
    if (file == null) {
      file = workspace.stage(target, out -> out.accept(ByteBuffer.wrap(headerLine)));
    }
    return file;
  }

  /** Sends what has been written towards the disk, so that the last sync has little to wait for. */
  public synchronized void startSync() {
    if (syncs.isDone()) {
      syncs = syncs.thenRunAsync(this::sync);
    }
  }

  private void sync() {
    try (FileChannel channel = FileChannel.open(Path.of(file().path()), WRITE)) {
      channel.force(true);
    } catch (IOException e) {
      throw SortException.cannot("write " + target.name(), e);
    }
  }

  /** Checks that the part's sections are in place, end to end, and syncs the file. */
  StagedFile finish(Part part) {
    long end = 0;
    for (Part.Chunk chunk : part.chunks()) {
      if (chunk instanceof Part.Stored stored && stored.section().offset() != end) {
        throw new SortException("internal check failed: a piece of the output is out of place");
      }
      end += chunk.length();
    }
    long size = Path.of(file().path()).toFile().length();
    if (size != end) {
      throw Extent.damaged(file().path(), size < end);
    }
    try {
      syncs.join(); // The system reports a failed write to one sync only.
    } catch (CompletionException e) {
      throw Objects.requireNonNullElse(SortException.within(e), e);
    }
    sync();
    return file();
  }
}
