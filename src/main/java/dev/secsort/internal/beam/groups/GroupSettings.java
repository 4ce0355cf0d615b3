package dev.secsort.internal.beam.groups;

import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.scratch.SpillFile;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The settings of a secondary sort that do not depend on its types. Each is checked when set. */
public record GroupSettings(long limit, long memory, @Nullable String tempDir, int shards)
    implements Serializable {
  public static final GroupSettings DEFAULT =
      new GroupSettings(Long.MAX_VALUE, 64L << 20, null, 512);

  private static final int MOST_SHARDS = 1 << 16;

  public GroupSettings {
    require(limit >= 1, "first(" + limit + "): give a count from 1 up");
    require(memory >= 1 << 20, "withMemoryBytes(" + memory + "): give at least 1 MB (1 << 20)");
    require(
        shards >= 1 && shards <= MOST_SHARDS,
        "withShards(" + shards + "): give a count from 1 to " + MOST_SHARDS);
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new IllegalArgumentException(message);
    }
  }

  public GroupSettings withLimit(long value) {
    return new GroupSettings(value, memory, tempDir, shards);
  }

  public GroupSettings withMemory(long value) {
    return new GroupSettings(limit, value, tempDir, shards);
  }

  public GroupSettings withTempDir(String value) {
    return new GroupSettings(limit, memory, value, shards);
  }

  public GroupSettings withShards(int value) {
    return new GroupSettings(limit, memory, tempDir, value);
  }

  SpillFile newSpillFile() {
    return SpillFile.nameless(Scratch.parent(tempDir));
  }
}
