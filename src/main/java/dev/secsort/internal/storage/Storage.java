package dev.secsort.internal.storage;

import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Files by path or URI. It needs no more of a file system than an object store has: nothing is
 * appended to, and a rename may be a copy.
 */
public final class Storage {
  /** Stands for standard input or output. */
  public static final String STANDARD_STREAM = "-";

  private static final String LOCAL_SCHEME = "file://";

  private static final Set<String> HADOOP_SCHEMES = Set.of("hdfs", "webhdfs", "swebhdfs", "viewfs");
  private static final Store LOCAL = new LocalStore();

  private Storage() {}

  static Store storeOf(String path) {
    if (isLocal(path)) {
      return LOCAL;
    }
    try {
      return isHadoop(path) ? HadoopStore.instance() : new ObjectStore();
    } catch (NoClassDefFoundError e) {
      throw new UsageException(
          Messages.escape(path) + ": Hadoop's client is not on the class path");
    }
  }

  /** Beam also gives Hadoop whatever scheme its default file system has. */
  private static boolean isHadoop(String path) {
    return hasHadoopScheme(path)
        || ObjectStore.resource(fileSystemOf(path) + "/").getClass().getName().contains(".hdfs.");
  }

  public static boolean hasHadoopScheme(String path) {
    return !isLocal(path) && HADOOP_SCHEMES.contains(path.substring(0, path.indexOf(':')));
  }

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
    return Path.of(withoutLocalScheme(path));
  }

  static String withoutLocalScheme(String path) {
    return path.startsWith(LOCAL_SCHEME) ? path.substring(LOCAL_SCHEME.length()) : path;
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
    return storeOf(path).open(path);
  }

  public static WritableByteChannel create(String path) throws IOException {
    return storeOf(path).create(path);
  }

  public static void writeFully(ByteBuffer bytes, WritableByteChannel channel) throws IOException {
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }

  /** Whether a file is there. */
  public static boolean exists(String path) throws IOException {
    return storeOf(path).versionOf(path) != null;
  }

  /** Those of these files, all in one folder, that are there. Many take only one listing. */
  static List<String> existing(Store store, List<String> paths) throws IOException {
    if (paths.size() <= 1) {
      return paths.isEmpty() || store.versionOf(paths.get(0)) == null ? List.of() : paths;
    }
    Set<String> listed = new HashSet<>(list(store, folderOf(paths.get(0))));
    return paths.stream().filter(listed::contains).toList();
  }

  public static boolean isFolder(String path) throws IOException {
    Entry entry = storeOf(path).treeOf(path).find(path);
    return entry != null && entry.isFolder();
  }

  /** Deletes files, or empty folders given with their slash. Missing ones are no error. */
  public static void delete(List<String> paths) throws IOException {
    for (List<String> together :
        paths.stream().collect(Collectors.groupingBy(Storage::fileSystemOf)).values()) {
      storeOf(together.get(0)).delete(together);
    }
  }

  /** The paths directly in a folder, if it exists. It and its subfolders have their slashes. */
  public static List<String> list(String folder) throws IOException {
    return list(storeOf(folder), folder);
  }

  static List<String> list(Store store, String folder) throws IOException {
    Tree tree = store.treeOf(folder);
    return tree.find(folder) == null
        ? List.of()
        : tree.list(folder, name -> true).stream().map(Entry::path).toList();
  }
}
