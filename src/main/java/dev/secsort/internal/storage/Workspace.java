package dev.secsort.internal.storage;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.secsort.error.ClosedPipeException;
import dev.secsort.error.SortException;
import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.scratch.SpillFile;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOSupplier;

/** Where a job's steps leave files for each other, and where results wait to be published. */
public abstract sealed class Workspace implements AutoCloseable
    permits ScratchWorkspace, SharedWorkspace {
  /** Starts the name of everything temporary that is put beside a result. */
  public static final String HIDDEN_PREFIX = ".secsort-";

  /** For a job in this process. Closing it closes the scratch space. */
  public static Workspace inProcess(Scratch scratch) {
    return new ScratchWorkspace(scratch);
  }

  /** Ends with a slash. */
  public abstract String folder();

  /** A path that no other task, or other attempt at this task, will use. */
  public final String newPath(String purpose) {
    return folder() + purpose + "-" + Scratch.uniqueName();
  }

  /** A file on this machine, for one task's own use. */
  public abstract SpillFile newSpillFile();

  /** Writes a whole file, compressed as its name says, and syncs it, but does not publish it. */
  public final StagedFile stage(Target target, Consumer<Consumer<ByteBuffer>> content) {
    return stage(target, 0, content);
  }

  /** The same for a file that may be huge, and has about this many bytes. */
  public final StagedFile stage(Target target, long bytes, Consumer<Consumer<ByteBuffer>> content) {
    try {
      String path = target.isStream() ? target.path() : stagingPath(target);
      if (path.equals(Storage.STANDARD_STREAM)) {
        // Left open, since another job may follow.
        FileChannel out = new FileOutputStream(FileDescriptor.out).getChannel();
        ResultWriter.write(out, Compression.NONE, false, content);
        return new StagedFile(path, target);
      }
      try (WritableByteChannel file =
          target.isStream()
              ? FileChannel.open(Path.of(path), WRITE, APPEND)
              : createStaged(
                  path,
                  () -> Storage.storeOf(path).createReplacement(path, target.path(), bytes))) {
        ResultWriter.write(file, Compression.of(target.name()), !target.isStream(), content);
      }
      return new StagedFile(path, target);
    } catch (IOException e) {
      throw failure(target, e);
    } catch (UncheckedIOException e) {
      throw failure(target, Objects.requireNonNull(e.getCause()));
    }
  }

  private static SortException failure(Target target, IOException cause) {
    return target.isStream() && "Broken pipe".equals(cause.getMessage())
        ? new ClosedPipeException(target.name(), cause)
        : SortException.cannot("write " + target.name(), cause);
  }

  /** A new path from which a rename can reach the target. */
  abstract String stagingPath(Target target);

  /** Opens a new file, which goes when this is closed unless it has been published or kept. */
  abstract WritableByteChannel createStaged(String path, IOSupplier<WritableByteChannel> create)
      throws IOException;

  /** Leaves these staged files alone from now on, even if the process is killed. */
  abstract void keep(List<String> paths) throws IOException;

  /** Makes a result's folder, which a failed run in this process removes again. */
  public final void createFolder(String path) throws IOException {
    if (Storage.isLocal(path) && !Files.isDirectory(Path.of(path))) {
      createLocalFolder(Path.of(path));
    }
  }

  abstract void createLocalFolder(Path folder) throws IOException;

  /** Publishes results without a signal coming between them. */
  public abstract void withoutInterruption(Scratch.Action publish) throws IOException;

  /** Deletes all that is temporary. What cannot be deleted is hidden, and harms no result. */
  @Override
  public abstract void close();
}
