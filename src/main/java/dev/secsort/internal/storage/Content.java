package dev.secsort.internal.storage;

import java.io.Closeable;
import java.io.IOException;

/** The bytes of a table, read by offset. A stream can serve only offsets that never go back. */
public interface Content extends Closeable {
  /** Reads {@code length} bytes, or fewer only at the end, and returns how many. */
  int read(long offset, byte[] into, int at, int length) throws IOException;

  @Override
  default void close() throws IOException {}

  /** Gives the same content anew each time. */
  interface Opener {
    Content open() throws IOException;
  }

  static Content of(byte[] bytes) {
    return (offset, into, at, length) -> {
      int from = (int) Math.min(offset, bytes.length);
      int count = Math.min(length, bytes.length - from);
      System.arraycopy(bytes, from, into, at, count);
      return count;
    };
  }
}
