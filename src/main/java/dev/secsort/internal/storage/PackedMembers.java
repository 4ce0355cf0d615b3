package dev.secsort.internal.storage;

import dev.secsort.internal.message.Messages;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.function.IOFunction;

/**
 * Unpacks one gzip or bzip2 member after another, and allows zeros after the last. Tapes and {@code
 * dd} pad files so, and the library's own loop over members refuses that.
 */
final class PackedMembers extends InputStream {
  private static final int BUFFER_BYTES = 128 << 10;

  private final InputStream packed;
  private final IOFunction<InputStream, InputStream> openMember;
  private InputStream member;

  /** The stream that {@code openMember} gives must leave its input just after that member. */
  PackedMembers(InputStream in, IOFunction<InputStream, InputStream> openMember)
      throws IOException {
    this.packed = new BufferedInputStream(in, BUFFER_BYTES);
    this.openMember = openMember;
    member = openMember.apply(packed);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    int count;
    while ((count = member.read(into, at, length)) < 0 && hasAnotherMember()) {
      member = openNextMember();
    }
    return count;
  }

  private boolean hasAnotherMember() throws IOException {
    packed.mark(1);
    int next = packed.read();
    if (next > 0) {
      packed.reset();
      return true;
    }
    while (next == 0) {
      next = packed.read();
    }
    if (next > 0) {
      // The zeros may stand where whole members were.
      throw new IOException("it is damaged: zeros follow the compressed data, and then more data");
    }
    return false;
  }

  private InputStream openNextMember() throws IOException {
    try {
      return openMember.apply(packed);
    } catch (IOException e) {
      throw new IOException("what follows the compressed data is bad: " + Messages.reason(e), e);
    }
  }

  @Override
  public void close() throws IOException {
    try (packed) {
      member.close();
    }
  }
}
