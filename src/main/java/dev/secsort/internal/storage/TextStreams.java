package dev.secsort.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Opens inputs that cannot be read by offset: pipes, and compressed or re-encoded files. */
public final class TextStreams {
  private TextStreams() {}

  /**
   * A file's text with no byte order mark, as UTF-8 if it is marked or said to be anything else.
   *
   * @param beforeLargeWindow is run first if unpacking takes more memory than is usual
   */
  public static InputStream open(
      String name, Snapshot file, @Nullable Charset stated, Runnable beforeLargeWindow)
      throws IOException {
    InputStream raw = file.stream();
    Compression compression = Compression.of(file.path());
    if (file.isGzipEncoded() && compression == Compression.GZIP) {
      // The name and the encoding mostly stand for the same gzip, which is undone by now.
      raw = new BufferedInputStream(raw);
      compression = startsAsGzip(raw) ? compression : Compression.NONE;
    }
    return decode(name, raw, compression, stated, beforeLargeWindow);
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
    return decode(pipe.name(), raw, Compression.of(pipe.path()), stated, beforeLargeWindow);
  }

  private static boolean startsAsGzip(InputStream buffered) throws IOException {
    buffered.mark(2);
    int magic = buffered.read() | buffered.read() << 8;
    buffered.reset();
    return magic == GZIPInputStream.GZIP_MAGIC;
  }

  private static InputStream decode(
      String name,
      InputStream raw,
      Compression compression,
      @Nullable Charset stated,
      Runnable beforeLargeWindow)
      throws IOException {
    try {
      if (compression == Compression.ZSTD) {
        beforeLargeWindow.run();
      }
      BOMInputStream text = withoutMark(compression.unpack(raw));
      Charset charset = text.hasBOM() ? Charset.forName(text.getBOMCharsetName()) : stated;
      return charset == null || charset.equals(UTF_8)
          ? text
          : new Utf8Transcoder(name, text, charset);
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  /** Where the text of a file starts, or -1 if it must be read through {@link #open}. */
  public static int textOffset(Snapshot file, @Nullable Charset stated) throws IOException {
    if (file.isGzipEncoded() || Compression.of(file.path()) != Compression.NONE) {
      return -1;
    }
    try (BOMInputStream text = withoutMark(file.stream())) {
      if (!text.hasBOM()) {
        return stated == null || stated.equals(UTF_8) ? 0 : -1;
      }
      return text.hasBOM(ByteOrderMark.UTF_8) ? ByteOrderMark.UTF_8.length() : -1;
    }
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
