package dev.secsort.internal.sort;

import dev.secsort.internal.scratch.SpillFile;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A spill file that is made when first needed, and made anew after each release. */
public final class SpillSpace implements Supplier<SpillFile>, AutoCloseable {
  private final Supplier<SpillFile> newFile;
  private @Nullable SpillFile file;
  private long releasedBytes;

  public SpillSpace(Supplier<SpillFile> newFile) {
    this.newFile = newFile;
  }

  @Override
  public SpillFile get() {
    if (file == null) {
      file = newFile.get();
    }
    return file;
  }

  /** All that was ever written here. */
  public long bytesSpilled() {
    return releasedBytes + (file == null ? 0 : file.size());
  }

  /** Forgets the file but leaves it open, so that its readers can go on. */
  public void release() {
    if (file != null) {
      releasedBytes += file.size();
      file = null;
    }
  }

  /** Deletes the file. */
  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
    release();
  }
}
