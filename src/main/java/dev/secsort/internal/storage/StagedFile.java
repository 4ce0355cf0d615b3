package dev.secsort.internal.storage;

import dev.secsort.error.SortException;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A finished file under a temporary name. A stream has no other name: it is already written. */
public record StagedFile(String path, Target target) implements Serializable {
  /** Gives the file its name. */
  public void publish() {
    try {
      if (!target.isStream()) {
        Storage.storeOf(path).rename(List.of(path), List.of(target.path()));
      }
    } catch (IOException e) {
      throw SortException.cannot("write " + target.name(), e);
    }
  }

  /** The same for a step that may be a retry. */
  public void publishIfStaged() throws IOException {
    if (!target.isStream() && Storage.exists(path)) {
      publish();
    }
  }

  /** Those of these files, all staged in one folder, that have not yet been given their names. */
  public static List<StagedFile> stillStaged(List<StagedFile> files) throws IOException {
    List<String> paths = files.stream().map(StagedFile::path).toList();
    Set<String> present = new HashSet<>(Storage.existing(Storage.storeOf(paths.get(0)), paths));
    return files.stream().filter(file -> present.contains(file.path)).toList();
  }
}
