package dev.secsort.internal.storage;

import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.scratch.SpillFile;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.function.IOSupplier;
import org.slf4j.LoggerFactory;

/** The workspace of a job in one process: its scratch space, and files staged beside the output. */
final class ScratchWorkspace extends Workspace {
  private final Scratch scratch;
  private final Map<String, WritableByteChannel> remoteFiles = new ConcurrentHashMap<>();

  ScratchWorkspace(Scratch scratch) {
    this.scratch = scratch;
    scratch.whenClosed(this::deleteRemoteFiles);
  }

  @Override
  public String folder() {
    return scratch.folder() + "/";
  }

  @Override
  public SpillFile newSpillFile() {
    return scratch.newSpillFile();
  }

  /** A rename must stay within one file system, which scratch space may not be on. */
  @Override
  String stagingPath(Target target) {
    return Storage.folderOf(target.path()) + HIDDEN_PREFIX + Scratch.uniqueName() + ".tmp";
  }

  @Override
  WritableByteChannel createStaged(String path, IOSupplier<WritableByteChannel> create)
      throws IOException {
    if (Storage.isLocal(path)) {
      return scratch.adopt(Path.of(path), create);
    }
    scratch.withoutInterruption(() -> remoteFiles.put(path, create.get()));
    return Objects.requireNonNull(remoteFiles.get(path));
  }

  @Override
  void keep(List<String> paths) throws IOException {
    for (String path : paths) {
      if (remoteFiles.remove(path) == null) {
        scratch.disown(Path.of(path));
      }
    }
  }

  @Override
  void createLocalFolder(Path folder) throws IOException {
    scratch.adopt(folder, () -> Files.createDirectories(folder));
  }

  @Override
  public void withoutInterruption(Scratch.Action publish) throws IOException {
    scratch.withoutInterruption(publish);
  }

  @Override
  public void close() {
    scratch.close();
  }

  /** An upload is ended first, or its object could appear after it had been deleted. */
  private void deleteRemoteFiles() {
    for (WritableByteChannel file : remoteFiles.values()) {
      try {
        file.close();
      } catch (IOException e) {
        // Then there may be nothing to delete.
      }
    }
    try {
      Storage.delete(List.copyOf(remoteFiles.keySet()));
    } catch (IOException e) {
      LoggerFactory.getLogger(Workspace.class).warn("Left behind: {}", remoteFiles.keySet(), e);
    }
  }
}
