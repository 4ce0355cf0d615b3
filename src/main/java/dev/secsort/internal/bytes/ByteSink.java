package dev.secsort.internal.bytes;

import java.io.OutputStream;
import java.io.Serializable;
import java.util.Arrays;

/** A reusable, growing buffer that always has {@link Words#SLACK} spare bytes. Not thread-safe. */
public final class ByteSink extends OutputStream implements Serializable {
  private static final long serialVersionUID = 1;

  private byte[] bytes;
  private int size;

  public ByteSink() {
    this(64);
  }

  public ByteSink(int capacity) {
    bytes = new byte[capacity + Words.SLACK];
  }

  /** A sink that starts with these bytes, which gives them the slack that {@link Words} needs. */
  public static ByteSink of(byte[] content) {
    ByteSink sink = new ByteSink(content.length);
    sink.write(content);
    return sink;
  }

  /** The backing array. It changes when the sink grows. */
  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  /** Cuts the content short, or takes in what the caller wrote after {@link #reserve}. */
  public void resize(int newSize) {
    size = newSize;
  }

  public void clear() {
    size = 0;
  }

  /** Makes room for {@code length} more bytes, plus slack, and returns the backing array. */
  public byte[] reserve(int length) {
    if (length > bytes.length - Words.SLACK - size) {
      grow(length);
    }
    return bytes;
  }

  private void grow(int length) {
    int needed = Math.addExact(Math.addExact(size, length), Words.SLACK);
    bytes = Arrays.copyOf(bytes, Math.max(needed + (needed >> 6), size + (size >> 1)));
  }

  @Override
  public void write(int value) {
    reserve(1)[size++] = (byte) value;
  }

  @Override
  public void write(byte[] source) {
    write(source, 0, source.length);
  }

  @Override
  public void write(byte[] source, int from, int length) {
    System.arraycopy(source, from, reserve(length), size, length);
    size += length;
  }

  /**
   * As {@link #write(byte[], int, int)}, but quicker, for a source that has slack. Copy no more
   * than one row with it: once the JIT has seen a long copy, it gives every loop that copies a slow
   * call.
   */
  public void append(byte[] source, int from, int length) {
    Words.copy(source, from, reserve(length), size, length);
    size += length;
  }

  public void append(ByteSink source) {
    append(source.bytes, 0, source.size);
  }

  /** Writes the first {@code length} bytes of a big-endian word. */
  public void writeWord(long word, int length) {
    Words.putBigEndian(reserve(length), size, word);
    size += length;
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }
}
