package dev.secsort.scratch;

import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Scratch space for one task on a worker, which is made only if the task spills. */
public final class LazyScratch implements AutoCloseable {
  private final @Nullable String tempDir;
  private @Nullable Scratch scratch;

  /** With no folder given, it goes in this machine's {@link #parent}. */
  public LazyScratch(@Nullable String tempDir) {
    this.tempDir = tempDir;
  }

  /** The stated folder, else {@code TMPDIR}, else Java's temporary folder. */
  public static Path parent(@Nullable String tempDir) {
    String usual = Objects.requireNonNullElse(System.getenv("TMPDIR"), "");
    return Path.of(
        tempDir != null ? tempDir : usual.isEmpty() ? System.getProperty("java.io.tmpdir") : usual);
  }

  public SpillFile newSpillFile() {
    if (scratch == null) {
      scratch = Scratch.create(parent(tempDir));
    }
    return scratch.newSpillFile();
  }

  /** Deletes what was made. The next spill makes new space. */
  @Override
  public void close() {
    if (scratch != null) {
      scratch.close();
      scratch = null;
    }
  }
}
