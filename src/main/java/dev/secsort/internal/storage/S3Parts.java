package dev.secsort.internal.storage;

import dev.secsort.internal.message.Messages;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import org.apache.commons.io.function.IOSupplier;

/**
 * S3 takes 10,000 parts for a file, and Beam gives them all one size: 5 MB on a small heap, else 64
 * MB. This makes them larger for a file that needs it.
 */
final class S3Parts {
  private static final String OPTIONS = "org.apache.beam.sdk.io.aws2.options.S3Options";

  /** Short of the limit, since compression can add a little. */
  private static final int MOST_PARTS = 9_500;

  private S3Parts() {}

  /** Calls {@code create} while parts are large enough for a file of this size. */
  static synchronized WritableByteChannel fitting(
      long bytes, IOSupplier<WritableByteChannel> create) throws IOException {
    long needed = bytes / MOST_PARTS + 1;
    Object usual = FileSystemOptions.get(OPTIONS, "getS3UploadBufferSizeBytes");
    if (usual == null || needed <= (Integer) usual) {
      return create.get();
    } else if (needed > Math.min(Runtime.getRuntime().maxMemory() / 2, 1 << 30)) {
      throw new IOException(
          "one file of this size on S3 needs parts of "
              + Messages.number(needed >> 20)
              + " MB, too large for this heap; give more memory, or write to a folder");
    }
    FileSystemOptions.set(OPTIONS, "setS3UploadBufferSizeBytes", (int) needed);
    try {
      return create.get();
    } finally {
      FileSystemOptions.set(OPTIONS, "setS3UploadBufferSizeBytes", usual);
    }
  }
}
