package dev.secsort.internal.storage;

import dev.secsort.error.SortException;
import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.PatternSyntaxException;

/** Turns the inputs that a user names into files, in the order that settles ties. */
public final class InputFinder {
  /**
   * A file, or else a pipe that can be read only once.
   *
   * @param name what to call it in messages
   */
  public record Found(String name, String path, long size, boolean isPipe)
      implements Serializable {}

  private final List<Found> found = new ArrayList<>();

  private InputFinder() {}

  public static List<Found> find(List<String> inputs) {
    InputFinder finder = new InputFinder();
    for (String input : inputs) {
      try {
        if (input.equals(Storage.STANDARD_STREAM)) {
          finder.found.add(new Found("<stdin>", input, 0, true));
        } else if (!(Storage.isLocal(input) ? finder.addLocal(input) : finder.addRemote(input))) {
          String why = isGlob(input) ? "no file matches" : "No such file or directory";
          throw new UsageException(Messages.escape(input) + ": " + why);
        }
      } catch (IOException e) {
        throw SortException.cannot("read " + input, e);
      }
    }
    return finder.found;
  }

  static boolean isGlob(String text) {
    return text.chars().anyMatch(next -> "*?[{".indexOf(next) >= 0);
  }

  /** Hadoop and Spark give such names to markers and checksums. */
  private static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  private boolean addLocal(String input) throws IOException {
    Path path = Storage.localPath(input);
    List<Path> matches = new ArrayList<>();
    if (Files.exists(path)) {
      matches.add(path);
    } else if (isGlob(input)) {
      expand(path.isAbsolute() ? path.getRoot() : Path.of(""), path, 0, matches);
    }
    for (Path match : matches.stream().distinct().toList()) {
      addPath(match);
    }
    return !input.isEmpty() && !matches.isEmpty();
  }

  /** Matches a glob's names from {@code depth} on, as a shell does; {@code **} spans folders. */
  private static void expand(Path base, Path glob, int depth, List<Path> matches)
      throws IOException {
    if (depth == glob.getNameCount()) {
      matches.add(base);
      return;
    }
    String name = glob.getName(depth).toString();
    if (Files.exists(base.resolve(name))) {
      expand(base.resolve(name), glob, depth + 1, matches);
    } else if (isGlob(name) && Files.isDirectory(base)) {
      boolean spansFolders = name.equals("**") && depth + 1 < glob.getNameCount();
      if (spansFolders) {
        expand(base, glob, depth + 1, matches);
      }
      for (Path child : children(base, name)) {
        if (name.startsWith(".") || !child.getFileName().toString().startsWith(".")) {
          expand(child, glob, spansFolders ? depth : depth + 1, matches);
        }
      }
    }
  }

  private static List<Path> children(Path folder, String glob) throws IOException {
    List<Path> children = new ArrayList<>();
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder, glob)) {
      listing.forEach(children::add);
    } catch (PatternSyntaxException notAGlob) {
      return List.of();
    }
    children.sort(Comparator.naturalOrder());
    return children;
  }

  private void addPath(Path path) throws IOException {
    if (Files.notExists(path)) { // A link to nothing.
      throw new UsageException(Messages.escape(path.toString()) + ": No such file or directory");
    }
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    if (!attributes.isDirectory()) {
      String absolute = path.toAbsolutePath().toString();
      String name = Messages.escape(path.toString());
      // The files of /proc claim to be empty.
      boolean isPipe = !attributes.isRegularFile() || absolute.startsWith("/proc/");
      found.add(new Found(name, absolute, attributes.size(), isPipe));
      return;
    }
    for (Path child : children(path, "*")) {
      if (!isHidden(child.getFileName().toString())) {
        addPath(child);
      }
    }
  }

  private boolean addRemote(String input) throws IOException {
    Map<String, Long> sizes = new TreeMap<>();
    if (!input.endsWith("/")) {
      try (SeekableByteChannel exact = Storage.open(input)) {
        sizes.put(input, exact.size());
      } catch (IOException notAFile) {
        if (isGlob(input)) {
          Storage.match(input).forEach(file -> sizes.put(file.path(), file.size()));
        }
      }
    }
    boolean exists = !sizes.isEmpty() || addRemoteFolder(input, sizes);
    sizes.forEach((path, size) -> found.add(new Found(Messages.escape(path), path, size, false)));
    return exists;
  }

  private static boolean addRemoteFolder(String input, Map<String, Long> sizes) throws IOException {
    String folder = input.endsWith("/") ? input : input + "/";
    int depth = folder.substring(Storage.fileSystemOf(folder).length()).split("/", -1).length - 1;
    // On HDFS, ** leaves out the folder's own files.
    List<Storage.Entry> files = new ArrayList<>(Storage.match(folder + "*"));
    files.addAll(Storage.match(folder + "**"));
    for (Storage.Entry file : files) {
      String inFileSystem = file.path().substring(Storage.fileSystemOf(file.path()).length());
      List<String> names = List.of(inFileSystem.split("/", -1));
      if (names.stream().skip(depth).noneMatch(InputFinder::isHidden)) {
        sizes.put(file.path(), file.size());
      }
    }
    return !files.isEmpty();
  }
}
