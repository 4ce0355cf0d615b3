package dev.secsort.internal.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.util.function.Consumer;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Writes the bytes of a result to its open file. */
final class ResultWriter {
  private ResultWriter() {}

  /** Leaves the file open. A failure while the content runs is an {@link UncheckedIOException}. */
  static void write(
      WritableByteChannel file,
      Compression compression,
      boolean sync,
      Consumer<Consumer<ByteBuffer>> content)
      throws IOException {
    if (compression == Compression.NONE) {
      content.accept(bytes -> write(bytes, file));
    } else {
      try (WritableByteChannel packed =
          Channels.newChannel(
              compression.pack(CloseShieldOutputStream.wrap(Channels.newOutputStream(file))))) {
        content.accept(bytes -> write(bytes, packed));
      }
    }
    if (sync && file instanceof FileChannel local) {
      local.force(true);
    }
  }

  private static void write(ByteBuffer bytes, WritableByteChannel channel) {
    try {
      Storage.writeFully(bytes, channel);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
