package dev.secsort.internal.storage;

import dev.secsort.internal.scratch.SpillFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;

/** A file's first {@code size} bytes. What is appended after a job has been planned is not read. */
public final class FileContent implements Content {
  private final SeekableByteChannel channel;
  private final long size;
  private long position;

  public FileContent(String path, long size) throws IOException {
    this.channel = Storage.open(path);
    this.size = size;
  }

  @Override
  public int read(long offset, byte[] into, int at, int length) throws IOException {
    int wanted = (int) Math.max(0, Math.min(length, size - offset));
    if (wanted > 0 && offset != position) {
      channel.position(offset);
      position = offset;
    }
    for (int done = 0; done < wanted; ) {
      int step = Math.min(wanted - done, SpillFile.LARGEST_TRANSFER);
      int count = channel.read(ByteBuffer.wrap(into, at + done, step));
      if (count < 0) {
        throw new IOException("it was truncated while it was being read");
      }
      done += count;
      position += count;
    }
    return wanted;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
