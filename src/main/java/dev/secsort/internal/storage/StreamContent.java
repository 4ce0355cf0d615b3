package dev.secsort.internal.storage;

import dev.secsort.internal.scratch.SpillFile;
import java.io.IOException;
import java.io.InputStream;

/** A stream, read by offsets that never go back. */
public final class StreamContent implements Content {
  private final InputStream stream;
  private long position;

  public StreamContent(InputStream stream) {
    this.stream = stream;
  }

  @Override
  public int read(long offset, byte[] into, int at, int length) throws IOException {
    if (offset < position) {
      throw new IllegalArgumentException("a stream cannot go back to " + offset);
    }
    while (position < offset) {
      if (fill(into, at, (int) Math.min(length, offset - position)) == 0) {
        return 0;
      }
    }
    return fill(into, at, length);
  }

  private int fill(byte[] into, int at, int length) throws IOException {
    int done = 0;
    while (done < length) {
      int count = stream.read(into, at + done, Math.min(length - done, SpillFile.LARGEST_TRANSFER));
      if (count < 0) {
        break;
      }
      done += count;
    }
    position += done;
    return done;
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
