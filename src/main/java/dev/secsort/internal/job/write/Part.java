package dev.secsort.internal.job.write;

import dev.secsort.internal.storage.Section;
import dev.secsort.internal.storage.Storage;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** The recipe for one output file: sections of pieces, and the text that joins them. */
public record Part(int index, List<Chunk> chunks) implements Serializable {

  /** Fits the second-level cache, between being read and being written. */
  private static final int COPY_BYTES = 256 << 10;

  long length() {
    return chunks.stream().mapToLong(Chunk::length).sum();
  }

  /** Hands on its bytes, and each further share of them out of 1. */
  void copyTo(Consumer<ByteBuffer> out, DoubleConsumer progress) {
    copyTo(out, progress, chunk -> {});
  }

  /** The same, deleting each work file once it is copied, for the output to take over its space. */
  void moveTo(Consumer<ByteBuffer> out, DoubleConsumer progress) {
    copyTo(
        out,
        progress,
        chunk -> {
          if (chunk instanceof Stored stored && stored.endsFile()) {
            WorkFiles.delete(List.of(stored.section().path()));
          }
        });
  }

  private void copyTo(
      Consumer<ByteBuffer> out, DoubleConsumer progress, Consumer<Chunk> afterEach) {
    // Not every engine's file system can read into a native buffer.
    boolean isLocal =
        chunks.stream()
            .noneMatch(
                chunk ->
                    chunk instanceof Stored stored && !Storage.isLocal(stored.section().path()));
    ByteBuffer buffer =
        isLocal ? ByteBuffer.allocateDirect(COPY_BYTES) : ByteBuffer.allocate(COPY_BYTES);
    double total = 1.0 + length();
    for (Chunk chunk : chunks) {
      chunk.copy(buffer, out);
      progress.accept(chunk.length() / total);
      afterEach.accept(chunk);
    }
  }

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
