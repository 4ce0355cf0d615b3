package dev.secsort.storage;

import dev.secsort.bytes.ByteSink;
import dev.secsort.error.SortException;
import dev.secsort.scratch.SpillFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Writes a work file as a series of {@link Section}s. The file is made when it has any bytes. */
public final class SectionWriter implements AutoCloseable {
  private static final int FULL_BYTES = SpillFile.LARGEST_TRANSFER - (4 << 10);

  private final String path;
  private final ByteSink buffer = new ByteSink(1 << 10);
  private final CRC32C crc = new CRC32C();
  private @Nullable WritableByteChannel file;
  private long sectionStart;
  private long written;

  public SectionWriter(String path) {
    this.path = path;
  }

  /** Where to write. Call {@link #drainIfFull} or {@link #cut} now and then. */
  public ByteSink sink() {
    return buffer;
  }

  public boolean isFull() {
    return buffer.size() >= FULL_BYTES;
  }

  public void drainIfFull() {
    if (isFull()) {
      drain();
    }
  }

  private void drain() {
    crc.update(buffer.bytes(), 0, buffer.size());
    try {
      for (int done = 0; done < buffer.size(); done += SpillFile.LARGEST_TRANSFER) {
        if (file == null) {
          file = Storage.create(path);
        }
        int length = Math.min(buffer.size() - done, SpillFile.LARGEST_TRANSFER);
        Storage.writeFully(ByteBuffer.wrap(buffer.bytes(), done, length), file);
      }
    } catch (IOException e) {
      throw SortException.cannot("write " + path, e);
    }
    written += buffer.size();
    buffer.clear();
  }

  /** Ends a section. It can be read once this writer is closed. */
  public Section cut() {
    drain();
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
      throw SortException.cannot("write " + path, e);
    }
  }
}
