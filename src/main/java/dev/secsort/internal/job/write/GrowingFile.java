package dev.secsort.internal.job.write;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.secsort.error.SortException;
import dev.secsort.internal.scratch.Extent;
import dev.secsort.internal.storage.SectionWriter;
import dev.secsort.internal.storage.StagedFile;
import dev.secsort.internal.storage.Storage;
import dev.secsort.internal.storage.Target;
import dev.secsort.internal.storage.Workspace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A local output file under its temporary name, which several tasks write at their own offsets. */
final class GrowingFile {
  private final Target target;
  private final byte[] header;
  private final Workspace workspace;
  private @Nullable StagedFile file;
  private volatile CompletableFuture<?> syncs = CompletableFuture.completedFuture(null);

  /** It is made, with its header, when it is first needed. */
  GrowingFile(Target target, byte[] header, Workspace workspace) {
    this.target = target;
    this.header = header;
    this.workspace = workspace;
  }

  private synchronized StagedFile file() {
    if (file == null) {
      file = workspace.stage(target, out -> out.accept(ByteBuffer.wrap(header)));
    }
    return file;
  }

  SectionWriter writerAt(long offset) {
    return SectionWriter.within(file().path(), target.name(), offset);
  }

  void copyTo(long offset, Consumer<Consumer<ByteBuffer>> content) {
    try (FileChannel channel = FileChannel.open(Path.of(file().path()), WRITE)) {
      channel.position(offset);
      content.accept(
          bytes -> {
            try {
              Storage.writeFully(bytes, channel);
            } catch (IOException e) {
              throw unwritable(e);
            }
          });
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** Sends what has been written towards the disk, so that the last sync has little to wait for. */
  synchronized void startSync() {
    if (syncs.isDone()) {
      syncs = syncs.thenRunAsync(this::sync);
    }
  }

  private void sync() {
    try (FileChannel channel = FileChannel.open(Path.of(file().path()), WRITE)) {
      channel.force(true);
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private SortException unwritable(IOException cause) {
    return SortException.cannot("write " + target.name(), cause);
  }

  /** Checks that the file is as long as the part, and syncs it. */
  StagedFile finish(Part part) {
    long size = Path.of(file().path()).toFile().length();
    if (size != part.length()) {
      throw Extent.damaged(file().path(), size < part.length());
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
