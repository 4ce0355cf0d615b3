package dev.secsort.internal.storage;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** The compression that a file's name stands for. */
public enum Compression {
  NONE,
  GZIP,
  BZIP2,
  ZSTD;

  private static final int BUFFER_BYTES = 128 << 10;

  public static Compression of(String path) {
    String name = path.toLowerCase(Locale.ROOT);
    return name.endsWith(".gz")
        ? GZIP
        : name.endsWith(".bz2") ? BZIP2 : name.endsWith(".zst") ? ZSTD : NONE;
  }

  /** Reads to the last member. The JDK's gzip reader can stop early without a word. */
  InputStream unpack(InputStream in) throws IOException {
    return switch (this) {
      case NONE -> in;
      case GZIP -> new PackedMembers(in, GzipCompressorInputStream::new);
      case BZIP2 -> new PackedMembers(in, BZip2CompressorInputStream::new);
      case ZSTD -> new ZstdFrames(in);
    };
  }

  /** Keeps the library's limit on a frame's window, which is held in memory, and explains it. */
  private static final class ZstdFrames extends ProxyInputStream {
    ZstdFrames(InputStream in) throws IOException {
      super(new ZstdInputStream(new LastByteAlone(in)));
    }

    @Override
    protected void handleIOException(IOException e) throws IOException {
      if (e instanceof ZstdIOException zstd
          && zstd.getErrorCode() == Zstd.errFrameParameterWindowTooLarge()) {
        throw new IOException(
            "it was packed with a window over 128 MB (zstd --long), which unpacking would hold in"
                + " memory; pipe it in from zstd -dc --long=31",
            e);
      }
      throw e;
    }
  }

  /**
   * The zstd reader takes a cut-off frame for a clean end if that frame began in the read that
   * ended the one before it. Holding back a byte puts one more read inside every last frame.
   */
  private static final class LastByteAlone extends PushbackInputStream {
    LastByteAlone(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      int count = super.read(into, at, length);
      if (count > 1) {
        unread(into[at + --count]);
      }
      return count;
    }
  }

  public OutputStream pack(OutputStream out) throws IOException {
    return switch (this) {
      case NONE -> out;
      case GZIP -> new GZIPOutputStream(out, BUFFER_BYTES);
      case BZIP2 -> new BZip2CompressorOutputStream(out);
      case ZSTD -> new ZstdOutputStream(out).setChecksum(true);
    };
  }
}
