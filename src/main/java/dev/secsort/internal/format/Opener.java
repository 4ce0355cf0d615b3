package dev.secsort.internal.format;

import dev.secsort.error.SortException;
import dev.secsort.error.UsageException;
import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.scratch.SpillFile;
import dev.secsort.internal.storage.Content;
import dev.secsort.internal.storage.InputFinder.Found;
import dev.secsort.internal.storage.Snapshot;
import dev.secsort.internal.storage.Storage;
import dev.secsort.internal.storage.StreamContent;
import dev.secsort.internal.storage.TextStreams;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Decides how to read what cannot be read by offset: pipes, and compressed or re-encoded files. */
public interface Opener {
  Source openPipe(Found pipe, @Nullable Charset charset) throws IOException;

  /** By default a file is unpacked anew by each reader. */
  default Source openPacked(Source.Streamed file) throws IOException {
    return file;
  }

  /** Makes an input of anything. Its header has yet to be found. */
  default InputFile open(Found input, @Nullable Charset charset) {
    try {
      if (input.isPipe()) {
        return new InputFile(input.name(), input.path(), openPipe(input, charset), 0, 1);
      }
      Snapshot file = Snapshot.take(input.path());
      int textOffset = TextStreams.textOffset(file, charset);
      Source source =
          textOffset < 0
              ? openPacked(
                  new Source.Streamed(input.name(), file, charset == null ? null : charset.name()))
              : new Source.Plain(file);
      return new InputFile(input.name(), input.path(), source, Math.max(textOffset, 0), 1);
    } catch (IOException e) {
      throw SortException.cannot("read " + input.name(), e);
    }
  }

  /** For a cluster, where a worker unpacks each file as one split. */
  static Opener onWorkers() {
    return (pipe, charset) -> {
      throw new UsageException(
          pipe.name() + " is a pipe, which a cluster's workers cannot read; give a file");
    };
  }

  /** For a sort in this process: a plain copy can be sampled all through, and read by all cores. */
  static Opener spooling(Scratch scratch) {
    return new Opener() {
      @Override
      public Source openPipe(Found pipe, @Nullable Charset charset) throws IOException {
        try (Content text = textOf(pipe, charset)) {
          return spool(text, scratch.newPath("input").toString());
        }
      }

      @Override
      public Source openPacked(Source.Streamed file) throws IOException {
        try (Content text = file.open()) {
          return spool(text, scratch.newPath("input").toString());
        }
      }
    };
  }

  private static Content textOf(Found pipe, @Nullable Charset charset) throws IOException {
    return new StreamContent(TextStreams.openPipe(pipe, charset, Parallel::takeTurn));
  }

  /** Stops early at a line that is too long, which the run then refuses; a pipe may have no end. */
  private static Source spool(Content text, String path) throws IOException {
    byte[] chunk = new byte[SpillFile.LARGEST_TRANSFER / 4];
    long size = 0;
    long lineEndsBefore = 0;
    try (WritableByteChannel copy = create(path)) {
      int count;
      do {
        count = text.read(size, chunk, 0, chunk.length);
        write(ByteBuffer.wrap(chunk, 0, count), copy, path);
        size += count;
        lineEndsBefore = hasLineBreak(chunk, count) ? size : lineEndsBefore;
      } while (count == chunk.length && size - lineEndsBefore <= RowReader.LONGEST_ROW);
    }
    return new Source.Plain(Snapshot.take(path));
  }

  private static WritableByteChannel create(String path) {
    try {
      return Storage.create(path);
    } catch (IOException e) {
      throw SortException.cannot("create " + path, e);
    }
  }

  private static void write(ByteBuffer bytes, WritableByteChannel copy, String path) {
    try {
      Storage.writeFully(bytes, copy);
    } catch (IOException e) {
      throw SortException.cannot("write " + path, e);
    }
  }

  private static boolean hasLineBreak(byte[] chunk, int count) {
    for (int at = 0; at < count; at++) {
      if (chunk[at] == '\n' || chunk[at] == '\r') {
        return true;
      }
    }
    return false;
  }
}
