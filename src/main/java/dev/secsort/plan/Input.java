package dev.secsort.plan;

import dev.secsort.error.UsageException;
import dev.secsort.storage.Target;
import dev.secsort.table.RowSchema;
import java.io.Serializable;
import java.util.List;

/**
 * The files of a job, and how to read their rows.
 *
 * @param headerLine the output's header with its line break, or nothing
 */
@SuppressWarnings("ArrayRecordComponent")
public record Input(List<InputFile> files, RowSchema schema, byte[] headerLine)
    implements Serializable {

  /** A row's position is its file's index above this many bits of its offset in the file. */
  private static final int OFFSET_BITS = 42;

  /** Orders rows as the input does. Past 4 TB in a file or 2 million files, neighbours tie. */
  public static long position(int file, long offset) {
    int lastFile = (1 << (Long.SIZE - 1 - OFFSET_BITS)) - 2;
    return file > lastFile
        ? (long) (lastFile + 1) << OFFSET_BITS
        : (long) file << OFFSET_BITS | Math.min(offset, (1L << OFFSET_BITS) - 1);
  }

  /** Refuses a rejects file that would replace one of the inputs. */
  public void requireApartFrom(Target rejects) {
    if (files.stream().anyMatch(file -> rejects.replaces(file.path()))) {
      throw new UsageException("--rejects " + rejects.name() + " is also an input");
    }
  }

  public long dataBytes() {
    return files.stream().mapToLong(InputFile::dataBytes).sum();
  }
}
