package dev.secsort.internal.storage;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.secsort.error.SortException;
import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.scratch.BufferedSpill;
import dev.secsort.internal.scratch.SpillFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Writes a work file as a series of {@link Section}s. The file is made when it has any bytes. */
public final class SectionWriter implements AutoCloseable {
  /** Writes end at multiples of this where they can; see {@link BufferedSpill}. */
  private static final int BLOCK_BYTES = SpillFile.LARGEST_TRANSFER;

  private final String path;
  private final String name;
  private final IOSupplier<WritableByteChannel> opener;
  private final ByteSink buffer = new ByteSink(1 << 10);
  private final CRC32C crc = new CRC32C();
  private boolean isReadBack = true;
  private @Nullable WritableByteChannel file;
  private long sectionStart;
  private long written;

  /** For a new file. */
  public SectionWriter(String path) {
    this(path, path, () -> Storage.create(path));
  }

  private SectionWriter(String path, String name, IOSupplier<WritableByteChannel> opener) {
    this.path = path;
    this.name = name;
    this.opener = opener;
  }

  /**
   * For a stretch of the output itself, a local file that exists and that messages call {@code
   * name}. Its sections are never read, so they get no checksums.
   */
  public static SectionWriter within(String path, String name, long offset) {
    SectionWriter writer =
        new SectionWriter(
            path, name, () -> FileChannel.open(Path.of(path), WRITE).position(offset));
    writer.isReadBack = false;
    writer.sectionStart = offset;
    writer.written = offset;
    return writer;
  }

  /** Where to write. Call {@link #drainWholeBlocks} or {@link #cut} now and then. */
  public ByteSink sink() {
    return buffer;
  }

  public boolean isFull() {
    return buffer.size() >= BLOCK_BYTES;
  }

  public void drainWholeBlocks() {
    int beyondBlocks = (int) ((written + buffer.size()) % BLOCK_BYTES);
    if (beyondBlocks < buffer.size()) {
      drain(buffer.size() - beyondBlocks);
    }
  }

  private void drain(int length) {
    byte[] bytes = buffer.bytes();
    if (isReadBack) {
      crc.update(bytes, 0, length);
    }
    try {
      for (int done = 0; done < length; done += BLOCK_BYTES) {
        if (file == null) {
          file = opener.get();
        }
        Storage.writeFully(
            ByteBuffer.wrap(bytes, done, Math.min(length - done, BLOCK_BYTES)), file);
      }
    } catch (IOException e) {
      throw SortException.cannot("write " + name, e);
    }
    written += length;
    System.arraycopy(bytes, length, bytes, 0, buffer.size() - length);
    buffer.resize(buffer.size() - length);
  }

  /** Ends a section. It can be read once this writer is closed. */
  public Section cut() {
    drain(buffer.size());
    Section section = new Section(path, sectionStart, written - sectionStart, (int) crc.getValue());
    sectionStart = written;
    crc.reset();
    return section;
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
        file = null;
      }
    } catch (IOException e) {
      throw SortException.cannot("write " + name, e);
    }
  }
}
