package dev.secsort.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Opens inputs that cannot be read by offset: pipes, and compressed or re-encoded files. */
public final class TextStreams {
  private TextStreams() {}

  /** The text with no byte order mark, as UTF-8 if it is marked or said to be anything else. */
  public static InputStream open(InputFinder.Found input, @Nullable Charset stated)
      throws IOException {
    InputStream raw = openRaw(input);
    try {
      BOMInputStream text = withoutMark(Compression.of(input.path()).unpack(raw));
      Charset charset = text.hasBOM() ? Charset.forName(text.getBOMCharsetName()) : stated;
      return charset == null || charset.equals(UTF_8)
          ? text
          : new Utf8Transcoder(input.name(), text, charset);
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  private static InputStream openRaw(InputFinder.Found input) throws IOException {
    if (input.path().equals(Storage.STANDARD_STREAM)) {
      return new FileInputStream(FileDescriptor.in);
    }
    // A channel's stream seeks to learn how much is available, which a pipe refuses.
    return input.isPipe()
        ? new FileInputStream(input.path())
        : Channels.newInputStream(Storage.open(input.path()));
  }

  /** Where the text of a file starts, or -1 if it must be read through {@link #open}. */
  public static int textOffset(InputFinder.Found input, @Nullable Charset stated)
      throws IOException {
    if (input.isPipe() || Compression.of(input.path()) != Compression.NONE) {
      return -1;
    }
    try (BOMInputStream text = withoutMark(openRaw(input))) {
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
