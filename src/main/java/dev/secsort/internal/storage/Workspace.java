package dev.secsort.internal.storage;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.secsort.error.ClosedPipeException;
import dev.secsort.error.SortException;
import dev.secsort.internal.scratch.Scratch;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where a job's steps leave files for each other, and where results wait until they are published.
 * In one process that is its scratch space; on a cluster, a hidden folder beside the output.
 */
public final class Workspace implements AutoCloseable {
  /** Starts the name of everything temporary that is put beside a result. */
  public static final String HIDDEN_PREFIX = ".secsort-";

  private static final Logger LOG = LoggerFactory.getLogger(Workspace.class);

  private final String folder;
  private final @Nullable Scratch scratch;
  private final Queue<String> remoteTemporaries = new ConcurrentLinkedQueue<>();

  private Workspace(String folder, @Nullable Scratch scratch) {
    this.folder = folder;
    this.scratch = scratch;
  }

  public static Workspace inProcess(Scratch scratch) {
    return new Workspace(scratch.folder() + "/", scratch);
  }

  /** Makes a new shared workspace in a folder, given with its slash. */
  public static Workspace createShared(String parent) {
    String folder = parent + HIDDEN_PREFIX + Scratch.uniqueName() + "/";
    try {
      if (Storage.isLocal(folder)) {
        Files.createDirectories(Path.of(folder));
      }
    } catch (IOException e) {
      throw SortException.cannot("write in " + parent, e);
    }
    return shared(folder);
  }

  /** A shared workspace that another process has made. */
  public static Workspace shared(String folder) {
    return new Workspace(folder, null);
  }

  /** Ends with a slash. */
  public String folder() {
    return folder;
  }

  /** This process's scratch space, unless the workspace is shared. */
  public @Nullable Scratch scratch() {
    return scratch;
  }

  /** A path that no other task, or other attempt at this task, will use. */
  public String newPath(String purpose) {
    return folder + purpose + "-" + Scratch.uniqueName();
  }

  /** Writes a whole file, compressed as its name says, and syncs it, but does not publish it. */
  public StagedFile stage(Target target, Consumer<Consumer<ByteBuffer>> content) {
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

  /** A rename must stay within one file system, which scratch space may not be on. */
  private String stagingPath(Target target) {
    return scratch == null
        ? newPath("result")
        : Storage.folderOf(target.path()) + HIDDEN_PREFIX + Scratch.uniqueName() + ".tmp";
  }

  private WritableByteChannel create(String path, Target target) throws IOException {
    if (!Storage.isLocal(path)) {
      remoteTemporaries.add(path);
      return Storage.create(path);
    }
    Path file = Path.of(path);
    Scratch.Action create = () -> createLike(file, Path.of(target.path()));
    if (scratch == null) {
      create.run();
    } else {
      scratch.adopt(file, create);
    }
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
  public void createFolder(String path) throws IOException {
    if (Storage.isLocal(path) && !Files.isDirectory(Path.of(path))) {
      Scratch.Action create = () -> Files.createDirectories(Path.of(path));
      if (scratch == null) {
        create.run();
      } else {
        scratch.adopt(Path.of(path), create);
      }
    }
  }

  /** Publishes results without a signal coming between them. */
  public void withoutInterruption(Scratch.Action publish) throws IOException {
    if (scratch == null) {
      publish.run();
    } else {
      scratch.withoutInterruption(publish);
    }
  }

  /** Deletes all that is temporary. What cannot be deleted is hidden, and harms no result. */
  @Override
  public void close() {
    try {
      if (scratch != null) {
        scratch.close();
        Storage.delete(new ArrayList<>(remoteTemporaries));
      } else {
        Storage.delete(Storage.list(folder));
        Storage.delete(List.of(folder));
      }
    } catch (IOException e) {
      LOG.warn("Temporary files are left in {}", folder, e);
    }
  }
}
