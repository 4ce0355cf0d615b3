package dev.secsort.internal.storage;

import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.io.fs.MatchResult.Metadata;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.util.MimeTypes;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Cloud Storage and S3, through Beam's {@link FileSystems}. */
final class ObjectStore implements Store {
  /** From the first character that a glob gives meaning to, up to the last. */
  private static final Pattern WILD = Pattern.compile("[*?\\[{\\\\](.*[*?\\[\\]{}\\\\])?");

  private static final int MOST_LISTINGS = 5;

  @Override
  public Tree treeOf(String glob) throws IOException {
    Map<String, Long> sizes = new HashMap<>();
    List<Metadata> objects = new ArrayList<>();
    if (WILD.matcher(glob).find()) {
      objects.addAll(list(widen(glob) + "**"));
    } else {
      // One object can be read with no right to list its bucket.
      Metadata exact = describe(glob);
      Optional.ofNullable(exact).ifPresent(objects::add);
      if (exact == null || exact.sizeBytes() == 0) {
        objects.addAll(list(Entry.folder(glob).path() + "**"));
      }
    }
    objects.forEach(object -> sizes.put(object.resourceId().toString(), object.sizeBytes()));
    return new KeyTree(sizes);
  }

  /**
   * Beam's globs are not ours, and cannot quote a character, so it is asked for more than enough.
   */
  private static String widen(String glob) {
    return WILD.matcher(glob).replaceFirst("**");
  }

  /**
   * S3's client lists, and then looks at each object. If one has gone by then, it reports that
   * nothing was found, which it never does for an empty listing.
   */
  private static List<Metadata> list(String beamGlob) throws IOException {
    for (int listing = 0; listing < MOST_LISTINGS; listing++) {
      MatchResult result = match(beamGlob);
      if (result.status() != MatchResult.Status.NOT_FOUND) {
        return Remote.get(result::metadata);
      }
    }
    throw new IOException("its files keep being deleted while it is listed");
  }

  private static @Nullable Metadata describe(String path) throws IOException {
    if (path.endsWith("/") || path.equals(Storage.fileSystemOf(path))) {
      return null;
    } else if (WILD.matcher(path).find()) {
      return list(widen(path)).stream()
          .filter(object -> object.resourceId().toString().equals(path))
          .findAny()
          .orElse(null);
    }
    MatchResult result = match(path);
    return result.status() == MatchResult.Status.NOT_FOUND
        ? null
        : Remote.get(result::metadata).get(0);
  }

  private static MatchResult match(String beamGlob) throws IOException {
    return Remote.get(() -> FileSystems.match(beamGlob));
  }

  @Override
  public @Nullable Version versionOf(String path) throws IOException {
    Metadata object = describe(path);
    if (object == null) {
      return null;
    }
    // The time also changes with an object's labels, so it serves only for want of a checksum.
    String id = Objects.requireNonNullElse(object.checksum(), "" + object.lastModifiedMillis());
    return new Version(id, object.sizeBytes(), null, !object.isReadSeekEfficient());
  }

  @Override
  public boolean filesCanGrow() {
    return false;
  }

  @Override
  public SeekableByteChannel open(String path) throws IOException {
    ReadableByteChannel channel = Remote.get(() -> FileSystems.open(resource(path)));
    if (channel instanceof SeekableByteChannel seekable) {
      return new Download(seekable);
    }
    channel.close();
    throw new IOException("its file system cannot seek");
  }

  @Override
  public WritableByteChannel create(String path) throws IOException {
    return new Upload(Remote.get(() -> FileSystems.create(resource(path), MimeTypes.BINARY)));
  }

  /** Who may read an object is its bucket's business. */
  @Override
  public WritableByteChannel createReplacement(String path, String target, long bytes)
      throws IOException {
    return path.startsWith("s3://") ? S3Parts.fitting(bytes, () -> create(path)) : create(path);
  }

  /** The store copies many objects at once. No source goes until all the copies are made. */
  @Override
  public void rename(List<String> from, List<String> to) throws IOException {
    Remote.run(() -> FileSystems.copy(resources(from), resources(to)));
    try {
      delete(from);
    } catch (IOException e) {
      LoggerFactory.getLogger(ObjectStore.class).warn("Copied, but not deleted: {}", from, e);
    }
  }

  /** Both stores ignore a missing object. S3's client also ignores one that it may not delete. */
  @Override
  public void delete(List<String> paths) throws IOException {
    List<String> objects = paths.stream().filter(path -> !path.endsWith("/")).toList();
    Remote.run(() -> FileSystems.delete(resources(objects)));
  }

  private static List<ResourceId> resources(List<String> paths) {
    return paths.stream().map(ObjectStore::resource).toList();
  }

  static ResourceId resource(String path) {
    try {
      return FileSystems.matchNewResource(path, path.endsWith("/"));
    } catch (IllegalArgumentException e) {
      throw new UsageException(Messages.escape(path) + ": " + e.getMessage());
    }
  }

  private static final class Download extends ReadOnlyChannel {
    private final SeekableByteChannel object;

    Download(SeekableByteChannel object) {
      super(object);
      this.object = object;
    }

    /** S3's channel gives 0 for ever at the end of an object that was replaced by a shorter one. */
    @Override
    public int read(ByteBuffer into) throws IOException {
      int count = Remote.get(() -> object.read(into));
      return count == 0 && into.hasRemaining() ? -1 : count;
    }

    @Override
    public long position() throws IOException {
      return object.position();
    }

    @Override
    public SeekableByteChannel position(long offset) throws IOException {
      Remote.get(() -> object.position(offset));
      return this;
    }

    @Override
    public long size() throws IOException {
      return Remote.get(object::size);
    }
  }
}
