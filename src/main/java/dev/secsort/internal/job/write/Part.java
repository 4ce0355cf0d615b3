package dev.secsort.internal.job.write;

import dev.secsort.internal.storage.Section;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The recipe for one output file: sections of pieces, and the text that joins them. */
public record Part(int index, List<Chunk> chunks) implements Serializable {

  /** Marks the last section of each work file. */
  static Part of(int index, List<Chunk> chunks) {
    List<Chunk> marked = new ArrayList<>(chunks);
    Set<String> later = new HashSet<>();
    for (int i = chunks.size() - 1; i >= 0; i--) {
      if (chunks.get(i) instanceof Stored stored) {
        marked.set(i, new Stored(stored.section(), later.add(stored.section().path())));
      }
    }
    return new Part(index, marked);
  }

  /** Some of an output file's bytes. */
  public sealed interface Chunk extends Serializable {
    long length();

    void copy(ByteBuffer buffer, Consumer<ByteBuffer> out);
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Text(byte[] bytes) implements Chunk {
    @Override
    public long length() {
      return bytes.length;
    }

    @Override
    public void copy(ByteBuffer buffer, Consumer<ByteBuffer> out) {
      out.accept(ByteBuffer.wrap(bytes));
    }
  }

  /** A section, and whether it is the last of its file. */
  record Stored(Section section, boolean endsFile) implements Chunk {
    @Override
    public long length() {
      return section.length();
    }

    @Override
    public void copy(ByteBuffer buffer, Consumer<ByteBuffer> out) {
      section.copy(buffer, out);
    }
  }
}
