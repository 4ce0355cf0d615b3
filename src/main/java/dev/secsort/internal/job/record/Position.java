package dev.secsort.internal.job.record;

/** A row's place in the whole input, as one number: its file's index above its offset there. */
public final class Position {
  private static final int OFFSET_BITS = 42;
  private static final long LAST_OFFSET = (1L << OFFSET_BITS) - 1;
  private static final int LAST_FILE = (1 << (Long.SIZE - 1 - OFFSET_BITS)) - 2;

  private Position() {}

  /** Orders rows as the input does. Past 4 TB in a file or 2 million files, neighbours tie. */
  public static long of(int file, long offset) {
    return file > LAST_FILE
        ? (long) (LAST_FILE + 1) << OFFSET_BITS
        : (long) file << OFFSET_BITS | Math.min(offset, LAST_OFFSET);
  }
}
