package dev.secsort.internal.scratch;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers small appends to a {@link SpillFile} into writes of one size. Any number of threads may
 * append.
 *
 * <p>The system caches an aligned write in one piece. That is quicker, and when the file is deleted
 * such pieces can be used again as they are.
 */
public final class BufferedSpill {
  private final SpillFile file;
  private final int bufferBytes;
  private @Nullable ByteBuffer waiting;

  /** Nothing else may append to the file. {@code bufferBytes} is best a power of two. */
  public BufferedSpill(SpillFile file, int bufferBytes) {
    this.file = file;
    this.bufferBytes = bufferBytes;
  }

  /** The extent can be read after {@link #finish}. */
  public Extent append(byte[] bytes, int from, int length) {
    int checksum = Extent.checksum(bytes, from, length);
    return new Extent(put(bytes, from, length), length, checksum);
  }

  private synchronized long put(byte[] bytes, int from, int length) {
    if (waiting == null) {
      waiting = ByteBuffer.allocateDirect(bufferBytes);
    }
    long offset = file.size() + waiting.position();
    for (int done = 0; done < length; ) {
      int step = Math.min(length - done, waiting.remaining());
      waiting.put(bytes, from + done, step);
      done += step;
      if (!waiting.hasRemaining()) {
        file.append(waiting.flip());
        waiting.clear();
      }
    }
    return offset;
  }

  /** Writes what is waiting, and gives the file. */
  public synchronized SpillFile finish() {
    if (waiting != null) {
      file.requireWhole();
      file.append(waiting.flip());
      waiting = null;
    }
    return file;
  }
}
