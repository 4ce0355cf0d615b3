package dev.secsort.internal.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** A remote file that is being written. A stopping run may close it from another thread. */
final class Upload implements WritableByteChannel {
  private final WritableByteChannel file;
  private boolean isOpen = true;

  Upload(WritableByteChannel file) {
    this.file = file;
  }

  @Override
  public synchronized int write(ByteBuffer bytes) throws IOException {
    if (!isOpen) {
      throw new IOException("the run was stopped");
    }
    return Remote.get(() -> file.write(bytes));
  }

  @Override
  public synchronized boolean isOpen() {
    return isOpen;
  }

  /** Only once: S3's channel would send its last part again. */
  @Override
  public synchronized void close() throws IOException {
    if (isOpen) {
      isOpen = false;
      Remote.run(file::close);
    }
  }
}
