package dev.secsort.internal.storage;

import dev.secsort.error.SortException;
import dev.secsort.error.UsageException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file to be written, checked before any work is done.
 *
 * @param name what the user called it
 * @param path absolute, with symbolic links followed, so that they are written through
 * @param isStream it is standard output, a device or a pipe, which cannot be replaced by a rename
 */
public record Target(String name, String path, boolean isStream) implements Serializable {
  private static final int MOST_LINKS = 40;

  /** Takes the value of {@code option}, such as {@code --output}. */
  public static Target of(String option, String name) {
    OutputNames.requireKept(option, name);
    if (name.equals(Storage.STANDARD_STREAM)) {
      return new Target("standard output", name, true);
    } else if (!Storage.isLocal(name)) {

      return new Target(name, name, false);
    }
    try {
      Path path = Storage.localPath(name).toAbsolutePath();
      // A link into /proc stands for an open descriptor, which may be appending.
      for (int links = 0; Files.isSymbolicLink(path) && !isDescriptor(path); links++) {
        refuseIf(links == MOST_LINKS, option, name, "Too many levels of symbolic links");
        path = path.resolveSibling(Files.readSymbolicLink(path));
      }
      boolean exists = Files.exists(path);
      if (Files.isDirectory(path) || name.endsWith("/")) {
        throw isADirectory(option, name);
      }
      boolean isStream = isDescriptor(path) || (exists && !Files.isRegularFile(path));
      Path folder = path.resolveSibling(".");
      refuseIf(
          !Files.isDirectory(folder),
          option,
          name,
          "there is no folder " + folder.getParent() + "; create it first");
      boolean allowed =
          (!exists || Files.isWritable(path)) && (isStream || Files.isWritable(folder));
      refuseIf(!allowed, option, name, "Permission denied");
      return new Target(name, path.toString(), isStream);
    } catch (IOException e) {
      throw SortException.cannot("write " + name, e);
    }
  }

  public static UsageException isADirectory(String option, String name) {
    String advice = option.equals("--output") ? "; end it with / to write parts" : "";
    return new UsageException(option + " " + name + ": Is a directory" + advice);
  }

  private static boolean isDescriptor(Path path) throws IOException {
    Path folder = path.resolveSibling(".");
    if (!Files.isDirectory(folder)) {
      return false;
    }
    return folder.toRealPath().startsWith("/proc") || folder.toRealPath().startsWith("/dev/fd");
  }

  private static void refuseIf(boolean wrong, String option, String name, String why) {
    if (wrong) {
      throw new UsageException(option + " " + name + ": " + why);
    }
  }

  /** Whether writing this would replace the file at another absolute path. */
  public boolean replaces(String other) {
    if (isStream || !Storage.isLocal(path) || !Storage.isLocal(other)) {
      return !isStream && path.equals(other);
    }
    Path mine = Path.of(path).normalize();
    try {
      return Files.isSameFile(mine, Path.of(other).normalize());
    } catch (IOException oneIsMissing) {
      return false;
    }
  }
}
