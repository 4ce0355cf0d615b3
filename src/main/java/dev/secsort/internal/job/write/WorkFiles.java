package dev.secsort.internal.job.write;

import dev.secsort.error.SortException;
import dev.secsort.internal.storage.Storage;
import java.io.IOException;
import java.util.List;

/** Frees the space of work files that no step will read again. */
public final class WorkFiles {
  private WorkFiles() {}

  public static void delete(List<String> paths) {
    try {
      Storage.delete(paths);
    } catch (IOException e) {
      throw SortException.cannot("delete " + paths.get(0), e);
    }
  }
}
