package dev.secsort.cli;

import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** The content of a job file. It may be a pipe, so a {@link Relaunch} reads a copy. */
final class JobText {
  /** The variable that gives a relaunched process the path of that copy. */
  static final String COPY = "SECSORT_JOB_FILE_COPY";

  /** Far above any real job file. It stops an endless one, such as /dev/zero. */
  private static final int MOST_BYTES = 16 << 20;

  private final Path file;
  private final byte[] bytes;

  private JobText(Path file, byte[] bytes) {
    this.file = file;
    this.bytes = bytes;
  }

  static JobText read(Path file) {
    String source = Objects.requireNonNullElse(System.getenv(COPY), file.toString());
    Descriptors.requireGiven(source);
    try (InputStream in = Files.newInputStream(Path.of(source))) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new UsageException(file + ": it is too large for a job file");
      }
      return new JobText(file, bytes);
    } catch (IOException e) {
      throw new UsageException(file + ": " + Messages.reason(e));
    }
  }

  Path file() {
    return file;
  }

  byte[] bytes() {
    return bytes;
  }

  /** Whether another process would find the same content under the same name. */
  boolean canBeReadAgain() {
    return Files.isRegularFile(file) && Descriptors.namedBy(file.toString()).isEmpty();
  }
}
