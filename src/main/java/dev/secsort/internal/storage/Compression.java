package dev.secsort.internal.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.tukaani.xz.LZMA2InputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/** How a file is packed. An input's content says so, and an output's name. */
public enum Compression {
  NONE,
  GZIP(".gz", ".gzip", ".bgz"),
  BZIP2(".bz2", ".bzip2"),
  ZSTD(".zst", ".zstd"),
  XZ(".xz"),
  LZ4(".lz4"),
  ZIP(".zip");

  private static final int BUFFER_BYTES = 128 << 10;

  /** Windows up to 8 MB, as of {@code xz -6} and {@code zstd -19}, fit any thread's memory. */
  private static final int USUAL_WINDOW_LOG = 23;

  /** The same limit as zstd's own, with room for the rest of the decoder. */
  private static final int MOST_XZ_KILOBYTES = 129 << 10;

  /** Packs with 32 MB of memory, where the default would take 94. */
  private static final int XZ_PRESET = 3;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> endings;

  Compression(String... endings) {
    this.endings = List.of(endings);
  }

  /** What a name promises. */
  public static Compression of(String path) {
    String name = path.toLowerCase(Locale.ROOT);
    String ending = name.substring(Math.max(0, name.lastIndexOf('.')));
    for (Compression each : values()) {
      if (each.endings.contains(ending)) {
        return each;
      }
    }
    return NONE;
  }

  /** What the first bytes of a file show. */
  static Compression ofContent(byte[] head) {
    try {
      return switch (CompressorStreamFactory.detect(new ByteArrayInputStream(head))) {
        case CompressorStreamFactory.GZIP -> GZIP;
        case CompressorStreamFactory.BZIP2 -> startsBzip2Block(head) ? BZIP2 : NONE;
        case CompressorStreamFactory.ZSTANDARD -> ZSTD;
        case CompressorStreamFactory.XZ -> XZ;
        case CompressorStreamFactory.LZ4_FRAMED -> LZ4;
        default -> NONE; // Such as zlib, whose signature "x^" is as likely to be text.
      };
    } catch (CompressorException noSignature) {
      return ZipArchiveInputStream.matches(head, head.length) ? ZIP : NONE;
    }
  }

  /** The library goes by "BZh" alone. The mark of a block, or of the end, must follow its digit. */
  private static boolean startsBzip2Block(byte[] head) {
    String text = new String(head, ISO_8859_1);
    return text.startsWith("1AY&SY", 4) || text.startsWith("\027rE8P\220", 4);
  }

  /** Whether unpacking a file that starts so takes more memory than is usual. */
  boolean hasLargeWindow(byte[] head) {
    if (this != ZSTD && this != XZ) {
      return false;
    }
    // Each library tells by refusing to read under a low limit.
    try (InputStream start = new ByteArrayInputStream(head);
        InputStream trial =
            this == XZ
                ? new XZInputStream(start, 0)
                : new ZstdInputStream(start).setLongMax(USUAL_WINDOW_LOG)) {
      trial.read();
      return false;
    } catch (MemoryLimitException e) {
      return e.getMemoryNeeded() > LZMA2InputStream.getMemoryUsage(1 << USUAL_WINDOW_LOG) + 1024;
    } catch (IOException e) {
      return isZstdWindowRefusal(e);
    }
  }

  private static boolean isZstdWindowRefusal(IOException e) {
    return e instanceof ZstdIOException zstd
        && zstd.getErrorCode() == Zstd.errFrameParameterWindowTooLarge();
  }

  /** Reads to the last member. The JDK's gzip reader can stop early without a word. */
  InputStream unpack(InputStream in) throws IOException {
    return switch (this) {
      case NONE -> in;
      case GZIP -> new PackedMembers(in, GzipCompressorInputStream::new);
      case BZIP2 -> new PackedMembers(in, BZip2CompressorInputStream::new);
      case ZSTD -> new ZstdFrames(in);
      case XZ -> new XzStreams(in);
      case LZ4 ->
          new FramedLZ4CompressorInputStream(new BufferedInputStream(in, BUFFER_BYTES), true);
      case ZIP -> new ZippedFile(new BufferedInputStream(in, BUFFER_BYTES));
    };
  }

  /** Limits the dictionary, which is held in memory, and explains that. */
  private static final class XzStreams extends ProxyInputStream {
    XzStreams(InputStream in) throws IOException {
      super(new XZInputStream(new BufferedInputStream(in, BUFFER_BYTES), MOST_XZ_KILOBYTES));
    }

    @Override
    protected void handleIOException(IOException e) throws IOException {
      if (e instanceof MemoryLimitException) {
        throw new IOException(
            "it was packed with a dictionary over 128 MB, which unpacking would hold in memory;"
                + " pipe it in from xz -dc",
            e);
      }
      throw e;
    }
  }

  /** Keeps the library's limit on a frame's window, which is held in memory, and explains it. */
  private static final class ZstdFrames extends ProxyInputStream {
    ZstdFrames(InputStream in) throws IOException {
      super(new ZstdInputStream(new LastByteAlone(in)));
    }

    @Override
    protected void handleIOException(IOException e) throws IOException {
      if (isZstdWindowRefusal(e)) {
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

  /** The library's LZ4 writer is too slow to offer, and a zip would need a name for its file. */
  boolean canPack() {
    return this != LZ4 && this != ZIP;
  }

  public OutputStream pack(OutputStream out) throws IOException {
    return switch (this) {
      case NONE -> out;
      case GZIP -> new GZIPOutputStream(out, BUFFER_BYTES);
      case BZIP2 -> new BZip2CompressorOutputStream(out);
      case ZSTD -> new ZstdOutputStream(out).setChecksum(true);
      case XZ -> new XZOutputStream(out, new LZMA2Options(XZ_PRESET));
      case LZ4, ZIP -> throw new IllegalStateException(this + " cannot be written");
    };
  }
}
