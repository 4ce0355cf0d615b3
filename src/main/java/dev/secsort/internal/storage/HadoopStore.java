package dev.secsort.internal.storage;

import dev.secsort.error.UsageException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * HDFS, through Hadoop's own client, with the settings in Beam's options. Beam's wrapper cannot
 * tell a folder from a file, keep permissions, see the length of an open file, or replace a file in
 * one step. No other class may use Hadoop, and this one is loaded only when that is needed.
 */
public final class HadoopStore implements Store, Tree {
  private static final String BEAM_OPTIONS = "org.apache.beam.sdk.io.hdfs.HadoopFileSystemOptions";

  private record Connection(String fileSystem, UserGroupInformation user) {}

  private static final Map<Connection, FileSystem> CLIENTS = new HashMap<>();

  private HadoopStore() {}

  /** Typed so that a caller can be verified without loading this class. */
  static Store instance() {
    return new HadoopStore();
  }

  /** The settings in Hadoop's files in these folders. A later folder wins. */
  public static Map<String, String> settingsIn(List<String> folders) {
    Configuration files = new Configuration(false);
    for (String folder : folders) {
      for (String name : List.of("core-site.xml", "hdfs-site.xml")) {
        files.addResource(new Path(new File(folder, name).getAbsolutePath()));
      }
    }
    Map<String, String> settings = new TreeMap<>();
    try {
      files.forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
    } catch (RuntimeException e) {
      throw new UsageException(
          "cannot read Hadoop's settings in " + folders + ": " + e.getMessage());
    }
    return settings;
  }

  /** Not Hadoop's shared client, which a signal closes before our files have been deleted. */
  private static synchronized FileSystem clientOf(String path) throws IOException {
    Connection key =
        new Connection(Storage.fileSystemOf(path), UserGroupInformation.getCurrentUser());
    FileSystem client = CLIENTS.get(key);
    if (client == null) {
      Configuration settings =
          FileSystemOptions.get(BEAM_OPTIONS, "getHdfsConfiguration") instanceof List<?> stated
              ? new Configuration((Configuration) stated.get(0))
              : new Configuration();
      settings.setBoolean("fs.automatic.close", false);
      client = FileSystem.newInstance(new Path(key.fileSystem() + "/").toUri(), settings);
      CLIENTS.put(key, client);
    }
    return client;
  }

  @Override
  public Tree treeOf(String glob) {
    return this;
  }

  private static Optional<FileStatus> statusOf(String path) throws IOException {
    String full = path.equals(Storage.fileSystemOf(path)) ? path + "/" : path;
    return Remote.get(
        () -> {
          try {
            return Optional.of(clientOf(path).getFileStatus(new Path(full)));
          } catch (FileNotFoundException e) {
            return Optional.empty();
          }
        });
  }

  @Override
  public @Nullable Entry find(String path) throws IOException {
    return statusOf(path)
        .filter(status -> status.isDirectory() || !path.endsWith("/"))
        .map(status -> entry(path, status))
        .orElse(null);
  }

  @Override
  public List<Entry> list(String folder, Predicate<String> wanted) throws IOException {
    return Stream.of(Remote.get(() -> clientOf(folder).listStatus(new Path(folder))))
        .map(status -> entry(folder + status.getPath().getName(), status))
        .filter(entry -> wanted.test(entry.name()))
        .toList();
  }

  private static Entry entry(String path, FileStatus status) {
    return status.isDirectory()
        ? Entry.folder(path)
        : new Entry(path, Entry.Kind.FILE, status.getLen());
  }

  @Override
  public @Nullable Version versionOf(String path) throws IOException {
    return statusOf(path)
        .map(file -> new Version(idOf(file), file.getLen(), null, false))
        .orElse(null);
  }

  private static String idOf(FileStatus file) {
    return Long.toString(
        file instanceof HdfsFileStatus hdfs ? hdfs.getFileId() : file.getModificationTime());
  }

  @Override
  public boolean filesCanGrow() {
    return true;
  }

  @Override
  public SeekableByteChannel open(String path) throws IOException {
    return new Download(path, Remote.get(() -> clientOf(path).open(new Path(path))));
  }

  @Override
  public WritableByteChannel create(String path) throws IOException {
    FSDataOutputStream out = Remote.get(() -> clientOf(path).create(new Path(path), false));
    return new Upload(Channels.newChannel(out));
  }

  /** HDFS checks permissions at each read, so it is enough to set them before the first byte. */
  @Override
  public WritableByteChannel createReplacement(String path, String target, long bytes)
      throws IOException {
    Optional<FileStatus> old = statusOf(target);
    WritableByteChannel file = create(path);
    try {
      if (old.isPresent()) {
        Remote.run(() -> copyAccess(old.get(), new Path(path), clientOf(path)));
      }
      return file;
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  private static void copyAccess(FileStatus old, Path file, FileSystem client) throws IOException {
    if (old.hasAcl()) {
      client.modifyAclEntries(file, client.getAclStatus(old.getPath()).getEntries());
    }
    client.setPermission(file, old.getPermission());
    try {
      client.setOwner(file, null, old.getGroup());
      client.setOwner(file, old.getOwner(), null);
    } catch (AccessControlException e) {
      // Only the superuser may give a file away.
    }
  }

  @Override
  public void rename(List<String> from, List<String> to) throws IOException {
    for (int i = 0; i < from.size(); i++) {
      String source = from.get(i);
      Path target = new Path(to.get(i));
      Remote.run(
          () -> {
            FileSystem client = clientOf(source);
            client.mkdirs(target.getParent());
            FileUtil.rename(client, new Path(source), target, Options.Rename.OVERWRITE);
          });
    }
  }

  @Override
  public void delete(List<String> paths) throws IOException {
    for (String path : paths) {
      Remote.get(() -> clientOf(path).delete(new Path(path), false));
    }
  }

  private static final class Download extends ReadOnlyChannel {
    private final String path;
    private final FSDataInputStream in;

    Download(String path, FSDataInputStream in) {
      super(in);
      this.path = path;
      this.in = in;
    }

    /** Not every one of Hadoop's streams can read into a native buffer. */
    @Override
    public int read(ByteBuffer into) throws IOException {
      int at = into.arrayOffset() + into.position();
      int count = Remote.get(() -> in.read(into.array(), at, into.remaining()));
      into.position(into.position() + Math.max(count, 0));
      return count;
    }

    @Override
    public long position() throws IOException {
      return in.getPos();
    }

    @Override
    public SeekableByteChannel position(long offset) throws IOException {
      Remote.run(() -> in.seek(offset));
      return this;
    }

    /** While a file is being written, the name node's length leaves out its last block. */
    @Override
    public long size() throws IOException {
      return in instanceof HdfsDataInputStream hdfs
          ? hdfs.getVisibleLength()
          : statusOf(path).map(FileStatus::getLen).orElse(0L);
    }
  }
}
