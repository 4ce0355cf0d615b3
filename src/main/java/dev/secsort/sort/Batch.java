package dev.secsort.sort;

import dev.secsort.bytes.ByteSink;
import dev.secsort.bytes.Slices;

/**
 * Rows that are about to become {@link Records}: those from {@code from} up to {@code to} of each
 * column. Steps take a batch at a time, so that each is a tight loop and the processor can overlap
 * one row's cache misses with the next's. It is valid only during the call that it is passed to.
 *
 * @param groups as long, for each row, as the part of its key that is its group
 * @param position where the rows stand in the input: no later batch has a lower one
 */
public record Batch(Slices keys, Slices groups, Slices payloads, int from, int to, long position) {
  public int count() {
    return to - from;
  }

  /** Appends one row as a record. */
  public void writeRecord(int row, ByteSink out) {
    int start = Records.begin(out);
    int keyStart = out.size();
    keys.copy(row, out);
    int keyEnd = out.size();
    payloads.copy(row, out);
    Records.end(out, start, keyStart + groups.length(row), keyEnd);
  }
}
