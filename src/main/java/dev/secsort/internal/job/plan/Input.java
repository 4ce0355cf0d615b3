package dev.secsort.internal.job.plan;

import dev.secsort.internal.format.InputFile;

import dev.secsort.error.UsageException;
import dev.secsort.internal.format.delimited.RowSchema;
import dev.secsort.internal.storage.Target;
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
