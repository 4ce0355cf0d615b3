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
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.function.Consumer;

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
              : create(path, target)) {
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

  /** Runs an action that makes a file or an empty folder, which goes if the run does not use it. */
  abstract void createTemporary(String path, Scratch.Action create) throws IOException;

  private WritableByteChannel create(String path, Target target) throws IOException {
    if (!Storage.isLocal(path)) {
      createTemporary(path, () -> {});
      return Storage.create(path);
    }
    Path file = Path.of(path);
    createTemporary(path, () -> createLike(file, Path.of(target.path())));
    return FileChannel.open(file, WRITE);
  }

  /** Makes an empty file that is no more open to others than the one it will replace. */
  private static void createLike(Path file, Path replaced) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (view == null || !Files.exists(replaced)) {
      Files.createFile(file);
      return;
    }
    PosixFileAttributes old = Files.readAttributes(replaced, PosixFileAttributes.class);
    Files.createFile(
        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (IOException e) {
      // Only root may give a file away.
    }
    view.setPermissions(old.permissions());
  }

  /** Makes a result's folder, which a failed run in this process removes again. */
  public final void createFolder(String path) throws IOException {
    if (Storage.isLocal(path) && !Files.isDirectory(Path.of(path))) {
      createTemporary(path, () -> Files.createDirectories(Path.of(path)));
    }
  }

  /** Publishes results without a signal coming between them. */
  public abstract void withoutInterruption(Scratch.Action publish) throws IOException;

  /** Deletes all that is temporary. What cannot be deleted is hidden, and harms no result. */
  @Override
  public abstract void close();
}
