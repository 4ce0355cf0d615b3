package dev.secsort.internal.job.plan;

import dev.secsort.error.UsageException;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.job.record.RecordSchema;
import dev.secsort.internal.storage.Target;
import java.io.Serializable;
import java.util.List;

/**
 * The files of a job, and how to read their rows.
 *
 * @param files those of each side in turn
 * @param sides the only table, or a join's left and right
 */
public record Input(List<InputFile> files, List<RecordSchema> sides) implements Serializable {
  public static Input of(List<RecordSchema> sides) {
    return new Input(sides.stream().flatMap(side -> side.table().files().stream()).toList(), sides);
  }

  /** The index of a side's first file. */
  public int firstFileOf(int side) {
    return sides.stream().limit(side).mapToInt(earlier -> earlier.table().files().size()).sum();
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
