package dev.secsort.internal.storage;

import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.scratch.SpillFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.LoggerFactory;

/** The workspace of a job in one process: its scratch space, and files staged beside the output. */
final class ScratchWorkspace extends Workspace {
  private final Scratch scratch;
  private final Queue<String> remoteTemporaries = new ConcurrentLinkedQueue<>();

  ScratchWorkspace(Scratch scratch) {
    this.scratch = scratch;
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
  void createTemporary(String path, Scratch.Action create) throws IOException {
    if (Storage.isLocal(path)) {
      scratch.adopt(Path.of(path), create);
    } else {
      remoteTemporaries.add(path);
      create.run();
    }
  }

  @Override
  public void withoutInterruption(Scratch.Action publish) throws IOException {
    scratch.withoutInterruption(publish);
  }

  @Override
  public void close() {
    scratch.close();
    try {
      Storage.delete(new ArrayList<>(remoteTemporaries));
    } catch (IOException e) {
      LoggerFactory.getLogger(Workspace.class).warn("Left behind: {}", remoteTemporaries, e);
    }
  }
}
