package dev.secsort.internal.storage;

import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.scratch.SpillFile;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The workspace of a job on a cluster: a hidden folder beside the output. */
public final class SharedWorkspace extends Workspace {
  private final String folder;
  private final @Nullable String tempDir;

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
  void createTemporary(String path, Scratch.Action create) throws IOException {
    create.run();
  }

  @Override
  public void withoutInterruption(Scratch.Action publish) throws IOException {
    publish.run();
  }

  @Override
  public void close() {
    try {
      Storage.delete(Storage.list(folder));
      Storage.delete(List.of(folder));
    } catch (IOException e) {
      LoggerFactory.getLogger(Workspace.class).warn("Temporary files are left in {}", folder, e);
    }
  }
}
