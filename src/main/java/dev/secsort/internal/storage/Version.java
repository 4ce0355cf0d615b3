package dev.secsort.internal.storage;

import java.io.Serializable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a file system can tell of which bytes a file holds.
 *
 * @param id changes when another file takes the name: an inode's number, or an object's checksum
 * @param modified when it was last written, where a file can be written over and keep its id
 * @param isGzipEncoded the store says that it holds the bytes packed, whatever the name says
 */
record Version(String id, long size, @Nullable Instant modified, boolean isGzipEncoded)
    implements Serializable {
  boolean isLongerThan(Version earlier) {
    return id.equals(earlier.id) && size > earlier.size;
  }

  /** Some shared mounts give one file a different number on each machine. */
  boolean differsOnlyInId(Version other) {
    return modified != null && modified.equals(other.modified) && size == other.size;
  }
}
