package dev.secsort.internal.storage;

import dev.secsort.error.SortException;
import dev.secsort.internal.scratch.Extent;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/** A stretch of a work file on any file system, with the checksum of what was written there. */
public record Section(String path, long offset, long length, int checksum) implements Serializable {

  /** Hands the bytes on, a buffer at a time. Damage is known only at the end, and thrown then. */
  public void copy(ByteBuffer buffer, Consumer<ByteBuffer> target) {
    if (length == 0) {
      return;
    }
    CRC32C crc = new CRC32C();
    try (SeekableByteChannel file = Storage.open(path)) {
      if (file.size() < offset + length) {
        throw Extent.damaged(path, true);
      }
      file.position(offset);
      for (long left = length; left > 0; left -= buffer.limit()) {
        buffer.clear().limit((int) Math.min(left, buffer.capacity()));
        while (buffer.hasRemaining()) {
          if (file.read(buffer) < 0) {
            throw Extent.damaged(path, true);
          }
        }
        crc.update(buffer.flip());
        if (left == buffer.limit() && (int) crc.getValue() != checksum) {
          throw Extent.damaged(path, false);
        }
        target.accept(buffer.rewind());
      }
    } catch (IOException e) {
      throw SortException.cannot("read " + path, e);
    }
  }

  /** The bytes, checked, in an array with {@code slack} more. For sections known to be small. */
  public byte[] read(int slack) {
    byte[] bytes = new byte[Math.toIntExact(length + slack)];
    copy(ByteBuffer.wrap(bytes), whole -> {});
    return bytes;
  }
}
