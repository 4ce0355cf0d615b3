package dev.secsort.internal.group;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.sort.RowCount;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What became of some sorted records. Each ends in exactly one of the three counts. */
public final class Accounts implements Serializable {
  private static final long serialVersionUID = 1;

  /** Where a row was read. Its line is counted as its split counted it. */
  public record Origin(int split, int file, long line) implements Serializable {
    public static void write(int split, int file, long line, ByteSink out) {
      out.writeWord((long) split << 32 | file, Long.BYTES);
      out.writeWord(line, Long.BYTES);
    }

    public static Origin read(byte[] bytes, int at) {
      long splitAndFile = Words.bigEndian(bytes, at);
      return new Origin(
          (int) (splitAndFile >>> 32), (int) splitAndFile, Words.bigEndian(bytes, at + Long.BYTES));
    }
  }

  /** Two rows that a look-up cannot choose between. */
  public record Clash(Origin first, Origin second) implements Serializable {}

  private final RowCount written = new RowCount();
  private final RowCount dropped = new RowCount();
  private final RowCount rightRows = new RowCount();
  private long unmatched;
  private long groups;
  private long largestGroup;
  private long bytesSpilled;
  private @Nullable Clash firstClash;

  /** Rows that are in the result, as rows, as items or in a summary. */
  public RowCount written() {
    return written;
  }

  public RowCount dropped() {
    return dropped;
  }

  /** Rows of a join's right side. */
  public RowCount rightRows() {
    return rightRows;
  }

  /** How many rows of a join's left side found no match. */
  public long unmatched() {
    return unmatched;
  }

  public void addUnmatched() {
    unmatched++;
  }

  public long groups() {
    return groups;
  }

  public long largestGroup() {
    return largestGroup;
  }

  /** Counts a whole group that has so many rows in the result. */
  public void addGroup(long rows) {
    groups += rows > 0 ? 1 : 0;
    largestGroup = Math.max(largestGroup, rows);
  }

  /** Takes the rows so far as one group, whatever its stretches were counted as. */
  public void countAsOneGroup() {
    groups = 0;
    addGroup(written.rows());
  }

  public long bytesSpilled() {
    return bytesSpilled;
  }

  public void addSpilled(long bytes) {
    bytesSpilled += bytes;
  }

  public Optional<Clash> firstClash() {
    return Optional.ofNullable(firstClash);
  }

  public void addClash(Clash clash) {
    firstClash = firstClash().orElse(clash);
  }

  /** Adds the accounts of later records. */
  public void add(Accounts later) {
    written.add(later.written);
    dropped.add(later.dropped);
    rightRows.add(later.rightRows);
    unmatched += later.unmatched;
    groups += later.groups;
    largestGroup = Math.max(largestGroup, later.largestGroup);
    bytesSpilled += later.bytesSpilled;
    later.firstClash().ifPresent(this::addClash);
  }
}
