package dev.secsort.internal.scratch;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.secsort.error.SortException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The one owner of a run's temporary files: a folder that only this user can enter.
 *
 * <p>It goes when closed, or when the JVM shuts down. While it lives, its process holds a lock on a
 * file inside; a folder whose lock is free belongs to a killed process, and the next {@link
 * #create} beside it clears it.
 */
public final class Scratch implements AutoCloseable {
  private static final Set<Scratch> OPEN = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(Scratch::close)));
  }

  private final Path folder;
  private final FileChannel lock;
  private final Set<SpillFile> spills = ConcurrentHashMap.newKeySet();
  private final Map<Path, Path> adoptionRecords = new HashMap<>();
  private final List<Runnable> closingActions = new ArrayList<>();
  private int files;
  private boolean closed;

  private Scratch(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  public static Scratch create(Path parent) {
    try {
      Path folder = parent.toAbsolutePath().resolve(Sweeper.OWN_PREFIX + uniqueName());
      Files.createDirectory(folder, permissions(parent, "rwx------"));
      // Locked before it gets its name, or a sweep might take a new run for a dead one.
      Path pending = folder.resolve("new-" + Sweeper.LOCK);
      FileChannel lock = FileChannel.open(pending, CREATE_NEW, WRITE);
      Scratch scratch = new Scratch(folder, lock);
      OPEN.add(scratch);
      lock.lock();
      Files.move(pending, folder.resolve(Sweeper.LOCK));
      Sweeper.clearDeadSiblings(folder);
      return scratch;
    } catch (IOException e) {
      throw SortException.cannot("make scratch space in " + parent, e);
    }
  }

  /** Random enough that two runs or attempts never choose the same name. */
  public static String uniqueName() {
    return Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE);
  }

  /** The stated folder, else {@code TMPDIR}, else Java's temporary folder. */
  public static Path parent(@Nullable String tempDir) {
    String usual = Objects.requireNonNullElse(System.getenv("TMPDIR"), "");
    return Path.of(
        tempDir != null ? tempDir : usual.isEmpty() ? System.getProperty("java.io.tmpdir") : usual);
  }

  static FileAttribute<?>[] permissions(Path path, String modes) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(modes))
        }
        : new FileAttribute<?>[0];
  }

  public Path folder() {
    return folder;
  }

  /** A path in this folder that nothing else uses. */
  public synchronized Path newPath(String purpose) {
    requireOpen();
    return folder.resolve(purpose + "-" + files++);
  }

  public synchronized SpillFile newSpillFile() {
    SpillFile spill = new SpillFile(newPath("spill"), spills::remove);
    spills.add(spill);
    return spill;
  }

  /** An action on files that may fail. */
  public interface Action {
    void run() throws IOException;
  }

  /**
   * Runs an action that makes a temporary file or an empty folder elsewhere, which is then cleared
   * with this folder if it is still there, and still empty.
   */
  public synchronized <T> T adopt(Path outside, IOSupplier<T> create) throws IOException {
    Path record = newPath(Sweeper.ADOPTED);
    Files.writeString(record, outside.toAbsolutePath().toString());
    adoptionRecords.put(outside, record);
    return create.get();
  }

  /** Takes back {@link #adopt}: neither this run nor a later one's sweep will delete the file. */
  public synchronized void disown(Path outside) throws IOException {
    Path record = adoptionRecords.remove(outside);
    if (record != null) {
      Files.delete(record);
    }
  }

  /** Adds to what closing does, which a signal also brings about. */
  public synchronized void whenClosed(Runnable action) {
    closingActions.add(action);
  }

  /** Runs an action that a shutdown must wait for, such as swapping a result into place. */
  public synchronized void withoutInterruption(Action action) throws IOException {
    requireOpen();
    action.run();
  }

  private void requireOpen() {
    if (closed) {
      throw new SortException("the run was stopped");
    }
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    spills.forEach(SpillFile::close);
    try (lock) {
      Sweeper.clear(folder);
    } catch (IOException e) {
      // The next run's sweep tries again; failing a finished sort for this would help nobody.
    }
    closingActions.forEach(Runnable::run);
    OPEN.remove(this);
  }
}
