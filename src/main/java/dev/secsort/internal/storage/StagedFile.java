package dev.secsort.internal.storage;

import dev.secsort.error.SortException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A finished file under a temporary name. A stream has no other name: it is already written. */
public record StagedFile(String path, Target target) implements Serializable {

  /** Gives the file its name. A retried step may call this again. */
  public void publish() {
    publishAll(List.of(this));
  }

  /**
   * The same for files that wait in one folder and go to one folder. An object store copies them,
   * and does many at once if it is given them together.
   */
  public static void publishAll(List<StagedFile> files) {
    StagedFile first = files.get(0);
    if (first.target.isStream()) {
      return;
    }
    try {
      Set<String> listed = new HashSet<>();
      if (files.size() > 1) {
        Storage.list(Storage.folderOf(first.path))
            .forEach(file -> listed.add(Storage.nameOf(file)));
      }
      List<String> from = new ArrayList<>();
      List<String> to = new ArrayList<>();
      for (StagedFile file : files) {
        if (listed.contains(Storage.nameOf(file.path)) || !file.isPublished()) {
          from.add(file.path);
          to.add(file.target.path());
        }
      }
      Storage.rename(from, to);
      first.syncFolder();
    } catch (IOException e) {
      String name = first.target.name();
      throw SortException.cannot("write " + (files.size() > 1 ? Storage.folderOf(name) : name), e);
    }
  }

  /** Whether an earlier attempt has given all these files their names. */
  public static boolean arePublished(List<StagedFile> files) throws IOException {
    for (StagedFile file : files) {
      if (!file.isPublished()) {
        return false;
      }
    }
    return true;
  }

  private boolean isPublished() throws IOException {
    return !Storage.exists(path) && Storage.exists(target.path());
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
