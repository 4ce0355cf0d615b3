package dev.secsort.internal.storage;

import dev.secsort.internal.message.Messages;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.jspecify.annotations.Nullable;

/** The only file in a zip, read as a stream. Any other is an error, once reading comes to it. */
final class ZippedFile extends InputStream {
  /** What macOS adds to every zip that it makes. */
  private static final Pattern NO_DATA = Pattern.compile("__MACOSX/.*|(.*/)?\\.DS_Store");

  private static final Pattern OFFICE_PART =
      Pattern.compile("\\[Content_Types]\\.xml|mimetype|(_rels|docProps|xl)/.*\\.(xml|rels)");

  private static final int PADDING_BYTES = 1 << 10;

  private final ZipArchiveInputStream zip;
  private final ZipArchiveEntry file;

  /** The library does not check it. */
  private final CRC32 crc = new CRC32();

  private boolean hasEnded;

  ZippedFile(InputStream in) throws IOException {
    // The library takes a cut within a header for the end. Padded, that header is a bad one.
    InputStream padding = new ByteArrayInputStream(new byte[PADDING_BYTES]);
    zip = new ZipArchiveInputStream(new SequenceInputStream(in, padding));
    ZipArchiveEntry first = nextFile();
    if (first == null) {
      throw new IOException("it is a zip with no file in it");
    } else if (OFFICE_PART.matcher(first.getName()).matches()) {
      throw new IOException(
          "it is a spreadsheet or document (xlsx, ods), not text; save it as CSV");
    } else if (!zip.canReadEntryData(first)) {
      throw new IOException(
          "it is a zip that is encrypted, or packed in a rare way; pipe it in from unzip -p");
    }
    file = first;
  }

  private @Nullable ZipArchiveEntry nextFile() throws IOException {
    try {
      ZipArchiveEntry entry = zip.getNextEntry();
      while (entry != null && (entry.isDirectory() || NO_DATA.matcher(entry.getName()).matches())) {
        entry = zip.getNextEntry();
      }
      return entry;
    } catch (ZipException e) {
      throw new IOException("it is a zip that is truncated or damaged", e);
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    int count = hasEnded ? -1 : zip.read(into, at, length);
    if (count >= 0) {
      crc.update(into, at, count);
    } else if (!hasEnded) {
      requireWholeAndAlone();
      hasEnded = true;
    }
    return count;
  }

  private void requireWholeAndAlone() throws IOException {
    ZipArchiveEntry second = nextFile(); // This also reads a checksum that follows the data.
    if (second != null) {
      throw new IOException(
          "it is a zip of several files ("
              + Messages.quote(file.getName())
              + ", "
              + Messages.quote(second.getName())
              + "); unzip it, and give the files or their folder");
    } else if (file.getCrc() != crc.getValue()) {
      throw new IOException("it is damaged (its checksum differs)");
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
