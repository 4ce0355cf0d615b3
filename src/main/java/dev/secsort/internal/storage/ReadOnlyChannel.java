package dev.secsort.internal.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** The part of a channel that is the same for every remote file that is being read. */
abstract class ReadOnlyChannel implements SeekableByteChannel {
  private final Closeable source;
  private boolean isOpen = true;

  ReadOnlyChannel(Closeable source) {
    this.source = source;
  }

  @Override
  public final int write(ByteBuffer bytes) {
    throw new NonWritableChannelException();
  }

  @Override
  public final SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public final boolean isOpen() {
    return isOpen;
  }

  @Override
  public final void close() throws IOException {
    isOpen = false;
    Remote.run(source::close);
  }
}
