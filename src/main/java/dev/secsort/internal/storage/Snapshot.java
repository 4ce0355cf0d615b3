package dev.secsort.internal.storage;

import dev.secsort.internal.scratch.SpillFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.util.zip.CRC32C;

/**
 * One version of an input file: the one that was there when the job was planned. Every reader gets
 * those bytes or fails, by the time that it is closed. What is appended later is not read.
 */
public final class Snapshot implements Serializable {
  private static final long serialVersionUID = 1;

  /** A file that was rewritten and is now longer is told from one that grew by these samples. */
  private static final int SAMPLES = 4;

  private static final int SAMPLE_BYTES = 4 << 10;

  /** The size that Cloud Storage's channel gives for an object that it unpacks as it reads. */
  private static final long UNTIL_THE_END = Long.MAX_VALUE;

  private final String path;
  private final Version version;
  private final long size;
  private final long fingerprint;

  private Snapshot(String path, Version version, long size, long fingerprint) {
    this.path = path;
    this.version = version;
    this.size = size;
    this.fingerprint = fingerprint;
  }

  public static Snapshot take(String path) throws IOException {
    Store store = Storage.storeOf(path);
    Version version = store.versionOf(path);
    if (version == null) {
      throw new NoSuchFileException(path);
    }
    try (SeekableByteChannel file = store.open(path)) {
      long size = file.size();
      return new Snapshot(path, version, size, store.filesCanGrow() ? fingerprint(file, size) : 0);
    }
  }

  private static long fingerprint(SeekableByteChannel file, long size) throws IOException {
    CRC32C crc = new CRC32C();
    byte[] sample = new byte[(int) Math.min(size, SAMPLE_BYTES)];
    for (int i = 0; i < SAMPLES && size > 0; i++) {
      file.position((size - sample.length) * i / (SAMPLES - 1));
      crc.update(sample, 0, Channels.newInputStream(file).readNBytes(sample, 0, sample.length));
    }
    return crc.getValue();
  }

  public String path() {
    return path;
  }

  /** The bytes that the file takes where it is stored. */
  public long size() {
    return size == UNTIL_THE_END ? version.size() : size;
  }

  /**
   * Whether it is an object with {@code Content-Encoding: gzip}, which only {@link #stream} reads.
   */
  boolean isGzipEncoded() {
    return size == UNTIL_THE_END || version.isGzipEncoded();
  }

  /** Closing it is the check that the bytes were this version's, so a failure there matters. */
  public Content open() throws IOException {
    return new Reader();
  }

  /** The same from the start, without any content encoding. */
  InputStream stream() throws IOException {
    InputStream bytes = new ContentStream(open());
    return version.isGzipEncoded() ? Compression.GZIP.unpack(bytes) : bytes;
  }

  private void requireUnchanged() throws IOException {
    Store store = Storage.storeOf(path);
    Version now = store.versionOf(path);
    if (now == null) {
      throw changed("deleted");
    } else if (now.equals(version)) {
      return;
    } else if (store.filesCanGrow()
        && (now.isLongerThan(version) || now.differsOnlyInId(version))) {
      try (SeekableByteChannel file = store.open(path)) {
        if (file.size() >= size && fingerprint(file, size) == fingerprint) {
          return;
        }
      }
    }
    boolean isCut = now.id().equals(version.id()) && now.size() < version.size();
    throw changed(isCut ? "truncated" : "replaced or rewritten");
  }

  private static IOException changed(String how) {
    return new IOException("it was " + how + " while it was being read");
  }

  private final class Reader implements Content {
    private final SeekableByteChannel file = Storage.open(path);
    private long position;

    Reader() throws IOException {
      try {
        // This costs nothing, and mostly spares the reader another version's confusing rows.
        if (file.size() != size) {
          requireUnchanged();
        }
      } catch (IOException e) {
        file.close();
        throw e;
      }
    }

    @Override
    public int read(long offset, byte[] into, int at, int length) throws IOException {
      int wanted = (int) Math.max(0, Math.min(length, size - offset));
      if (wanted > 0 && offset != position) {
        file.position(offset);
        position = offset;
      }
      for (int done = 0; done < wanted; ) {
        int step = Math.min(wanted - done, SpillFile.LARGEST_TRANSFER);
        int count = file.read(ByteBuffer.wrap(into, at + done, step));
        if (count < 0 && size == UNTIL_THE_END) {
          return done;
        } else if (count < 0) {
          requireUnchanged();
          throw changed("truncated");
        }
        done += count;
        position += count;
      }
      return wanted;
    }

    @Override
    public void close() throws IOException {
      if (file.isOpen()) {
        file.close();
        requireUnchanged();
      }
    }
  }
}
