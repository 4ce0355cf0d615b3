package dev.secsort.internal.storage;

import dev.secsort.error.SortException;
import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.scratch.SpillFile;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The workspace of a job on a cluster: a hidden folder beside the output. */
public final class SharedWorkspace extends Workspace {
  private final String folder;
  private final @Nullable String tempDir;
  private final Set<String> kept = new HashSet<>();
  private boolean closed;

  /** The workspace in {@code folder}, with spill files in each worker's own {@code tempDir}. */
  public SharedWorkspace(String folder, @Nullable String tempDir) {
    this.folder = folder;
    this.tempDir = tempDir;
  }

  /** Names a new workspace. It does not exist until {@link #createFolder} is given its folder. */
  public static SharedWorkspace beside(Target output, @Nullable String tempDir) {
    String parent = Storage.folderOf(output.path());
    return new SharedWorkspace(parent + HIDDEN_PREFIX + Scratch.uniqueName() + "/", tempDir);
  }

  @Override
  public String folder() {
    return folder;
  }

  @Override
  public SpillFile newSpillFile() {
    return SpillFile.nameless(Scratch.parent(tempDir));
  }

  @Override
  String stagingPath(Target target) {
    return newPath("result");
  }

  @Override
  WritableByteChannel createStaged(String path, IOSupplier<WritableByteChannel> create)
      throws IOException {
    return create.get();
  }

  @Override
  synchronized void keep(List<String> paths) {
    kept.addAll(paths);
  }

  @Override
  void createLocalFolder(Path folder) throws IOException {
    Files.createDirectories(folder);
  }

  @Override
  public synchronized void withoutInterruption(Scratch.Action publish) throws IOException {
    if (closed) {
      throw new SortException("the run was stopped");
    }
    publish.run();
  }

  @Override
  public synchronized void close() {
    closed = true;
    try {
      List<String> files = new ArrayList<>(Storage.list(folder));
      boolean isNeeded = files.removeAll(kept);
      Storage.delete(files);
      if (!isNeeded) {
        Storage.delete(List.of(folder));
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(Workspace.class).warn("Temporary files are left in {}", folder, e);
    }
  }
}
