package dev.secsort.internal.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;

/**
 * Refuses input that is not text, by its first bytes, and says what it is without showing them.
 * Text may hold any byte, so a few control characters prove nothing, and nor does a short
 * signature.
 */
final class BinaryInput {
  private static final String EXPORT = "export it as CSV";
  private static final String HADOOP = "pipe it in from hadoop fs -text";
  private static final String UNPACK = "unpack it, and give the files or their folder";
  private static final String GIVE_TEXT = "give only files of delimited text";

  /** No text starts by chance with a signature of this length. */
  private static final int UNMISTAKABLE = 7;

  /** Fewer than these may be slips in a short text. */
  private static final int FEWEST_CONTROLS = 4;

  private record Kind(int offset, String signature, String name, String remedy) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind(0, "PAR1\025", "a Parquet file", EXPORT),
          new Kind(0, "ORC", "an ORC file", EXPORT),
          new Kind(0, "Obj\001", "an Avro file", EXPORT),
          new Kind(0, "ARROW1\0", "an Arrow file", EXPORT),
          new Kind(0, "SQLite format 3\0", "an SQLite database", EXPORT),
          new Kind(
              0,
              "\320\317\021\340\241\261\032",
              "a spreadsheet or document (xls)",
              "save it as CSV"),
          new Kind(0, "SEQ\006", "a Hadoop SequenceFile", HADOOP),
          new Kind(257, "ustar", "a tar archive", UNPACK),
          new Kind(0, "7z\274\257\047\034", "a 7z archive", UNPACK),
          new Kind(0, "Rar!\032\007", "a RAR archive", UNPACK),
          new Kind(0, "\037\213", "packed twice", "pipe it in with one packing undone"),
          new Kind(0, "\002!L\030", "in lz4's legacy format", "pipe it in from lz4 -dc"),
          new Kind(0, "]\0\0\200\0", "in the lzma format", "pipe it in from xz -dc"),
          new Kind(0, "%PDF-1.", "a PDF document", GIVE_TEXT),
          new Kind(0, "\211PNG\r\n\032", "a PNG image", GIVE_TEXT),
          new Kind(0, "\377\330\377", "a JPEG image", GIVE_TEXT),
          new Kind(0, "GIF8", "a GIF image", GIVE_TEXT));

  /** Hadoop's own framings have no signature. */
  private static final List<String> HADOOP_ENDINGS = List.of(".deflate", ".snappy", ".lzo_deflate");

  private BinaryInput() {}

  /** With a known encoding, only a signature counts. */
  static void refuse(String path, byte[] head, boolean hasKnownEncoding) throws IOException {
    String bytes = new String(head, ISO_8859_1);
    int controls = controlsIn(bytes);
    for (Kind kind : KINDS) {
      if (bytes.startsWith(kind.signature(), kind.offset())
          && (controls > 0 || kind.signature().length() >= UNMISTAKABLE)) {
        throw notText(kind.name(), kind.remedy());
      }
    }
    for (String ending : HADOOP_ENDINGS) {
      if (path.endsWith(ending)) {
        throw notText("a Hadoop " + ending + " file", HADOOP);
      }
    }
    if (hasKnownEncoding || controls < FEWEST_CONTROLS) {
      return;
    }
    // Random bytes are 7% controls, and never UTF-8.
    boolean isNoise = controls * 50 > head.length && decode(head, UTF_8).isEmpty();
    for (String wide : List.of("UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE")) {
      if ((isNoise || controls * 10 > head.length) && readsAs(head, Charset.forName(wide))) {
        throw new IOException(
            "it looks like " + wide + " with no byte order mark; state --encoding " + wide);
      }
    }
    if (isNoise || controls * 2 > head.length) {
      throw notText("binary data", "if it is text after all, state its --encoding, such as UTF-8");
    }
  }

  private static IOException notText(String what, String remedy) {
    return new IOException("it is " + what + ", which cannot be read as text; " + remedy);
  }

  /** Leaves out blanks, Hive's and ASCII's delimiters, a terminal's escape and DOS's end mark. */
  private static int controlsIn(String text) {
    int count = 0;
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      count += next == 0 || (next > 3 && next < '\t') || (next > '\r' && next < 0x1A) ? 1 : 0;
    }
    return count;
  }

  private static boolean readsAs(byte[] head, Charset wide) {
    return decode(head, wide)
        .filter(text -> controlsIn(text) == 0)
        .filter(
            text ->
                text.contains("\n")
                    || text.chars().filter(c -> c < 0x80).count() * 2 > text.length())
        .isPresent();
  }

  /** Empty if the bytes are not in this encoding. Their last character may be cut off. */
  private static Optional<String> decode(byte[] head, Charset charset) {
    CharBuffer text = CharBuffer.allocate(head.length);
    return charset.newDecoder().decode(ByteBuffer.wrap(head), text, false).isError()
        ? Optional.empty()
        : Optional.of(text.flip().toString());
  }
}
