package dev.secsort.internal.format;

import dev.secsort.internal.storage.Content;
import dev.secsort.internal.storage.Snapshot;
import dev.secsort.internal.storage.StreamContent;
import dev.secsort.internal.storage.TextStreams;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** How to get at one input's text, as UTF-8, as often as planning and reading need it. */
public interface Source {
  Content open() throws IOException;

  /** The text's length in bytes: exact if it can be split, and otherwise a guess. */
  long size();

  /** Whether any offset can be read without reading all before it. */
  default boolean canSplit() {
    return false;
  }

  /** A plain file. */
  record Plain(Snapshot file) implements Source, Serializable {
    @Override
    public Content open() throws IOException {
      return Parallel.watch(file.open());
    }

    @Override
    public long size() {
      return file.size();
    }

    @Override
    public boolean canSplit() {
      return true;
    }
  }

  /** A compressed or re-encoded file, unpacked anew each time that it is opened. */
  record Streamed(String name, Snapshot file, @Nullable String charset)
      implements Source, Serializable {
    /** What gzip typically does to a table. */
    private static final int USUAL_RATIO = 4;

    @Override
    public Content open() throws IOException {
      Charset stated = charset == null ? null : Charset.forName(charset);
      return Parallel.watch(
          new StreamContent(TextStreams.open(name, file, stated, Parallel::takeTurn)));
    }

    @Override
    public long size() {
      return USUAL_RATIO * file.size();
    }
  }
}
