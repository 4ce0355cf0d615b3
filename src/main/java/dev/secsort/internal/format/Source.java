package dev.secsort.internal.format;

import dev.secsort.internal.bytes.ByteSink;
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

  /** A pipe that is read once, in this process. Its start is kept for planning to go back to. */
  final class Replayed implements Source {
    /** Enough for a header and a sampled row that are both as long as a row can be. */
    private static final int KEPT_BYTES = 2 * RowReader.LONGEST_ROW + (4 << 20);

    private final Content pipe;
    private final ByteSink kept = new ByteSink();

    Replayed(Content pipe) {
      this.pipe = pipe;
    }

    @Override
    public Content open() {
      return Parallel.watch(this::read);
    }

    private int read(long offset, byte[] into, int at, int length) throws IOException {
      int replayed = (int) Math.max(0, Math.min(length, kept.size() - offset));
      System.arraycopy(kept.bytes(), (int) Math.min(offset, kept.size()), into, at, replayed);
      if (replayed == length) {
        return length;
      }
      int fresh = pipe.read(offset + replayed, into, at + replayed, length - replayed);
      if (offset + replayed == kept.size() && kept.size() < KEPT_BYTES) {
        kept.write(into, at + replayed, fresh);
      }
      return replayed + fresh;
    }

    @Override
    public long size() {
      return KEPT_BYTES;
    }
  }
}
