package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.Source;
import dev.secsort.internal.storage.Content;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A file whose first bytes are read once, however many looks are taken at its top. */
final class CachedTop implements Source {
  private static final int BYTES = 16 << 10;

  private final Source source;
  private final byte[] top;

  private CachedTop(Source source, byte[] top) {
    this.source = source;
    this.top = top;
  }

  /** The copy is for this process only. */
  static InputFile of(InputFile file) {
    byte[] top = new byte[BYTES];
    int count = file.read(content -> content.read(0, top, 0, top.length));
    Source cached = new CachedTop(file.source(), Arrays.copyOf(top, count));
    return new InputFile(file.name(), file.path(), cached, file.dataStart(), file.firstLine());
  }

  @Override
  public Content open() {
    return new Content() {
      private @Nullable Content rest;

      @Override
      public int read(long offset, byte[] into, int at, int length) throws IOException {
        int cached = Content.of(top).read(offset, into, at, length);
        if (cached == length || top.length < BYTES) {
          return cached;
        }
        rest = rest == null ? source.open() : rest;
        return cached + rest.read(offset + cached, into, at + cached, length - cached);
      }

      @Override
      public void close() throws IOException {
        if (rest != null) {
          rest.close();
        }
      }
    };
  }

  @Override
  public long size() {
    return source.size();
  }
}
