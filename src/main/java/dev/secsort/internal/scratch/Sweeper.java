package dev.secsort.internal.scratch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Deletes scratch folders: a run's own, and those that killed runs left behind. */
final class Sweeper {
  static final String LOCK = "lock";
  static final String ADOPTED = "adopted";

  private static final String PREFIX = "secsort-scratch-";

  /**
   * Names this process's folders, which a sweep must not even probe: closing any channel to a file
   * drops the process's lock on it. Ids repeat in containers, hence the start time.
   */
  static final String OWN_PREFIX =
      PREFIX
          + ProcessHandle.current().pid()
          + "-"
          + ProcessHandle.current().info().startInstant().orElse(Instant.EPOCH).toEpochMilli()
          + "-";

  /** A stopping run's threads may still add a file while its folder is being emptied. */
  private static final int ATTEMPTS = 5;

  private Sweeper() {}

  static void clearDeadSiblings(Path own) {
    try (DirectoryStream<Path> siblings =
        Files.newDirectoryStream(own.resolve(".."), Sweeper::isOfAnotherProcess)) {
      for (Path sibling : siblings) {
        clearIfDead(sibling.normalize(), own);
      }
    } catch (IOException e) {
      // A folder that can be written but not listed is still good scratch space.
    }
  }

  private static boolean isOfAnotherProcess(Path path) {
    String name = path.getFileName().toString();
    return name.startsWith(PREFIX) && !name.startsWith(OWN_PREFIX);
  }

  private static void clearIfDead(Path folder, Path own) {
    try {
      // Only our own user's: a folder lists files to delete, so a stranger's cannot be trusted.
      if (!Files.isDirectory(folder, NOFOLLOW_LINKS)
          || !Files.getOwner(folder, NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
        return;
      }
      try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), WRITE)) {
        if (lock.tryLock() != null) {
          clear(folder);
        }
      }
    } catch (IOException | IllegalStateException e) {
      // It is being made, or another sweep has it.
    }
  }

  static void clear(Path folder) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        clearOnce(folder);
        return;
      } catch (DirectoryNotEmptyException e) {
        if (attempt == ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  private static void clearOnce(Path folder) throws IOException {
    List<Path> adopted = new ArrayList<>();
    List<Path> files = new ArrayList<>();
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
      for (Path file : listing) {
        if (file.getFileName().toString().startsWith(ADOPTED) && Files.size(file) > 0) {
          adopted.add(Path.of(Files.readString(file)));
        }
        if (!file.endsWith(LOCK)) {
          files.add(file);
        }
      }
    }
    adopted.sort(Comparator.reverseOrder()); // A file before the folder that holds it.
    for (Path path : adopted) {
      try {
        Files.deleteIfExists(path);
      } catch (IOException e) {
        // A folder that now holds a result, or a place that we can no longer write to.
      }
    }
    files.add(folder.resolve(LOCK)); // Last, so that a kill in between leaves it to be swept.
    files.add(folder);
    for (Path file : files) {
      Files.deleteIfExists(file);
    }
  }
}
