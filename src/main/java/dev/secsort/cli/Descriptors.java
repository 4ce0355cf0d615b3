package dev.secsort.cli;

import dev.secsort.error.UsageException;
import dev.secsort.internal.storage.InputFinder;
import dev.secsort.internal.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Paths that stand for a descriptor of this process, such as {@code /dev/stdin} or the {@code
 * /dev/fd/63} of a shell's {@code <(...)}. The JVM holds its jars and modules under the numbers
 * that the user left free, and such a path would read or write those just as well.
 */
final class Descriptors {
  /** The launcher lists those that were open before the JVM started. */
  private static final List<String> GIVEN =
      List.of(System.getProperty("secsort.descriptors", "0,1,2").split(",", -1));

  private static final int MOST_LINKS = 40;

  private Descriptors() {}

  /** Refuses a path that stands for a descriptor which the user did not open. */
  static void requireGiven(String path) {
    if (!namedBy(path).map(GIVEN::contains).orElse(true)) {
      throw new UsageException(path + ": it is not a descriptor that was passed to secsort");
    }
  }

  /** The same for the files of a local folder or glob, any of which may be a link to one. */
  static void requireGivenWithin(String input) {
    if (Storage.isLocal(input) && InputFinder.isFolderOrGlob(input)) {
      InputFinder.find(List.of(input)).forEach(file -> requireGiven(file.path()));
    }
  }

  /**
   * The name that a path has in this process's folder of descriptors, after any symbolic links. It
   * may be no number: a glob, or empty for the folder itself.
   */
  static Optional<String> namedBy(String name) {
    if (!Storage.isLocal(name) || name.equals(Storage.STANDARD_STREAM)) {
      return Optional.empty();
    }
    try {
      Path path = Storage.localPath(name).toAbsolutePath();
      for (int links = 0; links < MOST_LINKS && path.getParent() != null; links++) {
        if (holdsDescriptors(path.getParent())) {
          return Optional.of(path.getFileName().toString());
        } else if (!Files.isSymbolicLink(path)) {
          return holdsDescriptors(path) ? Optional.of("") : Optional.empty();
        }
        path = path.resolveSibling(Files.readSymbolicLink(path));
      }
    } catch (IOException e) {
      // It leads nowhere, which whoever opens it will report.
    }
    return Optional.empty();
  }

  /** Linux has such a folder for the process and for each thread; macOS has only /dev/fd. */
  private static boolean holdsDescriptors(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return false;
    }
    Path real = folder.toRealPath();
    return real.equals(Path.of("/dev/fd"))
        || (real.startsWith("/proc")
            && real.endsWith("fd")
            && Files.exists(Path.of("/proc/self/task").resolve(real.getName(1))));
  }
}
