package dev.secsort.internal.storage;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.io.fs.MoveOptions.StandardMoveOptions;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.util.MimeTypes;

/**
 * Files by path or URI. It needs no more of a file system than an object store has: nothing is
 * appended to, and a rename may be a copy.
 *
 * <p>Local paths go to java.nio, since Beam's local file system cannot sync, reads brackets in a
 * folder's name as a glob, and makes missing folders, which would revive deleted scratch space.
 */
public final class Storage {
  /** Stands for standard input or output. */
  public static final String STANDARD_STREAM = "-";

  private static final String LOCAL_SCHEME = "file://";

  private Storage() {}

  /** A file and its size in bytes. */
  public record Entry(String path, long size) {}

  public static boolean isLocal(String path) {
    return fileSystemOf(path).isEmpty();
  }

  /** The scheme and authority, such as {@code gs://bucket}; empty for a local path. */
  public static String fileSystemOf(String path) {
    int schemeEnd = path.indexOf("://");
    if (schemeEnd <= 0 || path.indexOf('/') < schemeEnd || path.startsWith(LOCAL_SCHEME)) {
      return "";
    }
    int pathStart = path.indexOf('/', schemeEnd + 3);
    return pathStart < 0 ? path : path.substring(0, pathStart);
  }

  public static Path localPath(String path) {
    return Path.of(path.startsWith(LOCAL_SCHEME) ? path.substring(LOCAL_SCHEME.length()) : path);
  }

  /** A path that means the same in any process, with its closing slash if it has one. */
  public static String absolute(String path) {
    if (!isLocal(path) || path.equals(STANDARD_STREAM)) {
      return path;
    }
    String full = localPath(path).toAbsolutePath().toString();
    return path.endsWith("/") && !full.endsWith("/") ? full + "/" : full;
  }

  /** The folder, with its slash, that holds an absolute path. A folder is its own. */
  public static String folderOf(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  public static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public static SeekableByteChannel open(String path) throws IOException {
    if (isLocal(path)) {
      return FileChannel.open(localPath(path));
    }
    ResourceId file = resource(path);
    ReadableByteChannel channel;
    try {
      channel = FileSystems.open(file);
    } catch (RuntimeException e) {
      throw new IOException(e.getMessage(), e); // S3 reports a missing file this way.
    }
    if (channel instanceof SeekableByteChannel seekable) {
      return seekable;
    }
    channel.close();
    throw new IOException("its file system cannot seek");
  }

  public static WritableByteChannel create(String path) throws IOException {
    return isLocal(path)
        ? FileChannel.open(localPath(path), CREATE_NEW, WRITE)
        : FileSystems.create(resource(path), MimeTypes.BINARY);
  }

  public static void writeFully(ByteBuffer bytes, WritableByteChannel channel) throws IOException {
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }

  /** Whether a file is there. */
  public static boolean exists(String path) throws IOException {
    if (isLocal(path)) {
      return Files.exists(localPath(path));
    }
    try {
      return !match(path).isEmpty();
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  /** Renames files of one file system, replacing any targets that exist. */
  public static void rename(List<String> from, List<String> to) throws IOException {
    if (from.stream().allMatch(Storage::isLocal)) {
      for (int i = 0; i < from.size(); i++) {
        Files.move(localPath(from.get(i)), localPath(to.get(i)), ATOMIC_MOVE);
      }
    } else {
      FileSystems.rename(
          from.stream().map(Storage::resource).toList(),
          to.stream().map(Storage::resource).toList());
    }
  }

  /** Deletes files, or empty folders given with their slash. Missing ones are no error. */
  public static void delete(List<String> paths) throws IOException {
    List<ResourceId> remote = new ArrayList<>();
    for (String path : paths) {
      if (isLocal(path)) {
        Files.deleteIfExists(localPath(path));
      } else {
        remote.add(resource(path));
      }
    }
    if (!remote.isEmpty()) {
      FileSystems.delete(remote, StandardMoveOptions.IGNORE_MISSING_FILES);
    }
  }

  /** The paths directly in a folder, given with its slash. Remote subfolders are not listed. */
  public static List<String> list(String folder) throws IOException {
    if (!isLocal(folder)) {
      return match(folder + "*").stream().map(Entry::path).toList();
    } else if (!Files.exists(localPath(folder))) {
      return List.of();
    }
    try (Stream<Path> listing = Files.list(localPath(folder))) {
      return listing.map(Path::toString).toList();
    }
  }

  /** The remote files that match a glob. */
  static List<Entry> match(String glob) throws IOException {
    MatchResult result = FileSystems.match(glob, EmptyMatchTreatment.ALLOW);
    return result.metadata().stream()
        .filter(file -> !file.resourceId().isDirectory())
        .map(file -> new Entry(file.resourceId().toString(), file.sizeBytes()))
        .toList();
  }

  private static ResourceId resource(String path) {
    try {
      return FileSystems.matchNewResource(path, path.endsWith("/"));
    } catch (IllegalArgumentException e) {
      throw new UsageException(Messages.escape(path) + ": " + e.getMessage());
    }
  }
}
