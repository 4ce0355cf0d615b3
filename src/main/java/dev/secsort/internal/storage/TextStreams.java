package dev.secsort.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Opens inputs that cannot be read by offset: pipes, and compressed or re-encoded files. */
public final class TextStreams {
  /** Enough to tell what a file is. */
  private static final int HEAD_BYTES = 2 << 10;

  /** Any packed file is longer, and has shown its signature by then. */
  private static final int SHORTEST_PACKED = 10;

  private TextStreams() {}

  /**
   * A file's text with no byte order mark, as UTF-8 if it is marked or said to be anything else.
   *
   * @param beforeLargeWindow is run first if unpacking takes more memory than is usual
   */
  public static InputStream open(
      String name, Snapshot file, @Nullable Charset stated, Runnable beforeLargeWindow)
      throws IOException {
    return decode(name, file.stream(), stated, beforeLargeWindow);
  }

  /** The same for a pipe. */
  public static InputStream openPipe(
      InputFinder.Found pipe, @Nullable Charset stated, Runnable beforeLargeWindow)
      throws IOException {
    // A channel's stream seeks to learn how much is available, which a pipe refuses.
    InputStream raw =
        pipe.path().equals(Storage.STANDARD_STREAM)
            ? new FileInputStream(FileDescriptor.in)
            : new FileInputStream(pipe.path());
    return decode(pipe.name(), raw, stated, beforeLargeWindow);
  }

  private static InputStream decode(
      String name, InputStream raw, @Nullable Charset stated, Runnable beforeLargeWindow)
      throws IOException {
    try {
      PushbackInputStream packed = new PushbackInputStream(raw, HEAD_BYTES);
      byte[] head = peek(packed);
      Compression compression = Compression.ofContent(head);
      if (compression.hasLargeWindow(head)) {
        beforeLargeWindow.run();
      }
      PushbackInputStream unpacked =
          new PushbackInputStream(compression.unpack(packed), HEAD_BYTES);
      Charset charset = encodingOf(name, peek(unpacked), stated);
      InputStream text = withoutMark(unpacked);
      return charset.equals(UTF_8) ? text : new Utf8Transcoder(name, text, charset);
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  private static byte[] peek(PushbackInputStream in) throws IOException {
    byte[] head = in.readNBytes(HEAD_BYTES);
    in.unread(head);
    return head;
  }

  /** Where the text of a file starts, or -1 if it must be read through {@link #open}. */
  public static int textOffset(Snapshot file, @Nullable Charset stated) throws IOException {
    if (file.isGzipEncoded()) {
      return -1;
    }
    byte[] head;
    try (InputStream in = file.stream()) {
      head = in.readNBytes(HEAD_BYTES);
    }
    if (Compression.ofContent(head) != Compression.NONE) {
      return -1;
    } else if (Compression.of(file.path()) != Compression.NONE
        && head.length < SHORTEST_PACKED
        && !new String(head, UTF_8).endsWith("\n")) {
      throw new EOFException(); // A failed download, say, which must not pass for no rows.
    } else if (!encodingOf(file.path(), head, stated).equals(UTF_8)) {
      return -1;
    }
    return markOf(head) == null ? 0 : ByteOrderMark.UTF_8.length();
  }

  /** Refuses what is not text. */
  private static Charset encodingOf(String path, byte[] head, @Nullable Charset stated)
      throws IOException {
    ByteOrderMark mark = markOf(head);
    Charset known = mark == null ? stated : Charset.forName(mark.getCharsetName());
    BinaryInput.refuse(path, head, known != null);
    return known == null ? UTF_8 : known;
  }

  private static @Nullable ByteOrderMark markOf(byte[] head) throws IOException {
    return withoutMark(new ByteArrayInputStream(head)).getBOM();
  }

  private static BOMInputStream withoutMark(InputStream in) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(in)
        .setByteOrderMarks(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE)
        .get();
  }
}
