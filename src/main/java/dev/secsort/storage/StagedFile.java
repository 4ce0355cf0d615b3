package dev.secsort.storage;

import dev.secsort.error.SortException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** A finished file under a temporary name. A stream has no other name: it is already written. */
public record StagedFile(String path, Target target) implements Serializable {

  /** Gives the file its name. A retried step may call this again. */
  public void publish() {
    try {
      if (!target.isStream() && (Storage.exists(path) || !Storage.exists(target.path()))) {
        Storage.rename(path, target.path());
        syncFolder();
      }
    } catch (IOException e) {
      throw SortException.cannot("write " + target.name(), e);
    }
  }

  private void syncFolder() {
    if (Storage.isLocal(path)) {
      try (FileChannel folder = FileChannel.open(Path.of(Storage.folderOf(target.path())))) {
        folder.force(true);
      } catch (IOException e) {
        // Not every system can sync a folder, and the result is already in place.
      }
    }
  }
}
