package dev.secsort.internal.scratch;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.secsort.error.SortException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** A file of checksummed extents. Any number of threads may append and read. */
public final class SpillFile implements AutoCloseable {
  /** The JDK copies through a native buffer as large as the call, and keeps it for the thread. */
  public static final int LARGEST_TRANSFER = 256 << 10;

  private final Path path;
  private final FileChannel channel;
  private final Consumer<SpillFile> onRelease;
  private final AtomicLong size = new AtomicLong();

  SpillFile(Path path, Consumer<SpillFile> onRelease) {
    this.path = path;
    this.onRelease = onRelease;
    try {
      channel =
          FileChannel.open(
              path, Set.of(CREATE_NEW, READ, WRITE), Scratch.permissions(path, "rw-------"));
    } catch (IOException e) {
      throw SortException.cannot("create " + path, e);
    }
  }

  /**
   * A file that loses its name at once, for a worker, where nothing would clear up after a failure.
   * Its space is freed when it is closed or becomes garbage, or when the process ends in any way.
   */
  public static SpillFile nameless(Path folder) {
    SpillFile file =
        new SpillFile(folder.resolve("secsort-spill-" + Scratch.uniqueName()), closed -> {});
    file.unlink();
    return file;
  }

  public long size() {
    return size.get();
  }

  public Extent append(byte[] bytes, int from, int length) {
    return overwrite(size.getAndAdd(length), bytes, from, length);
  }

  /** Writes over a stretch of the file that nobody will read again. */
  public Extent overwrite(long offset, byte[] bytes, int from, int length) {
    for (int done = 0; done < length; done += LARGEST_TRANSFER) {
      write(slice(bytes, from + done, length - done), offset + done);
    }
    return new Extent(offset, length, Extent.checksum(bytes, from, length));
  }

  /** For a caller that makes its own extents. */
  void append(ByteBuffer bytes) {
    write(bytes, size.getAndAdd(bytes.remaining()));
  }

  /** A write past a cut-off end would fill the gap with zeros, and so hide the cause. */
  void requireWhole() {
    try {
      if (channel.size() < size()) {
        throw Extent.damaged(path, true);
      }
    } catch (IOException e) {
      throw SortException.cannot("read " + path, e);
    }
  }

  private void write(ByteBuffer bytes, long offset) {
    try {
      for (long at = offset; bytes.hasRemaining(); ) {
        at += channel.write(bytes, at);
      }
    } catch (IOException e) {
      throw SortException.cannot("write " + path, e);
    }
  }

  public void read(Extent extent, byte[] into, int at) {
    int length = extent.length();
    try {
      for (int done = 0; done < length; ) {
        int count = channel.read(slice(into, at + done, length - done), extent.offset() + done);
        if (count < 0) {
          throw Extent.damaged(path, true);
        }
        done += count;
      }
    } catch (IOException e) {
      throw SortException.cannot("read " + path, e);
    }
    if (Extent.checksum(into, at, length) != extent.checksum()) {
      throw Extent.damaged(path, false);
    }
  }

  private static ByteBuffer slice(byte[] bytes, int from, int length) {
    return ByteBuffer.wrap(bytes, from, Math.min(length, LARGEST_TRANSFER));
  }

  private void unlink() {
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      // Its scratch folder tries again when that is cleared.
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      // Nothing in it is needed any more.
    }
    onRelease.accept(this);
    unlink();
  }
}
