package dev.secsort.internal.scratch;

import dev.secsort.error.SortException;
import java.util.zip.CRC32C;

/** A stretch of a temporary file, with the checksum of what was written there. */
public record Extent(long offset, int length, int checksum) {

  public static int checksum(byte[] bytes, int from, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, from, length);
    return (int) crc.getValue();
  }

  public static SortException damaged(Object file, boolean truncated) {
    String how = truncated ? "truncated" : "damaged (its checksum differs)";
    return new SortException("the temporary file " + file + " is " + how);
  }
}
