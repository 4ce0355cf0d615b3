package dev.secsort.internal.bytes;

import java.io.InputStream;

/** A stream over part of an array. Unlike the JDK's, it can be reused, and takes no lock. */
public final class ByteSource extends InputStream {
  private byte[] bytes = {};
  private int at;
  private int end;

  public ByteSource over(byte[] source, int from, int to) {
    bytes = source;
    at = from;
    end = to;
    return this;
  }

  @Override
  public int available() {
    return end - at;
  }

  @Override
  public int read() {
    return at < end ? bytes[at++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int from, int length) {
    int count = Math.min(length, end - at);
    System.arraycopy(bytes, at, into, from, count);
    at += count;
    return count == 0 && length > 0 ? -1 : count;
  }
}
