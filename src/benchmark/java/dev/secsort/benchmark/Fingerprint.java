package dev.secsort.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Prints what two sorted files share even if their ties are in another order: a hash of the first
 * two fields of each line in turn, and a hash of the lines as a set. {@code FILE DELIMITER
 * HEADER_LINES}.
 */
public final class Fingerprint {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  private Fingerprint() {}

  public static void main(String[] args) throws IOException {
    char delimiter = args[1].charAt(0);
    long skip = Long.parseLong(args[2]);
    long keys = 0;
    long lines = 0;
    long line = 0;
    int field = 0;
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = Files.newInputStream(Path.of(args[0]))) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        for (int at = 0; at < count; at++) {
          byte next = buffer[at];
          if (skip > 0) {
            skip -= next == '\n' ? 1 : 0;
            continue;
          }
          field += next == delimiter ? 1 : 0;
          keys = field < 2 ? Long.rotateLeft((keys + next) * ODD, 29) : keys;
          line = Long.rotateLeft((line + next) * ODD, 29);
          if (next == '\n') {
            lines += line;
            line = 0;
            field = 0;
          }
        }
      }
    }
    System.out.println(keys + " " + (lines + line));
  }
}
