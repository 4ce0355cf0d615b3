package dev.secsort.internal.sort;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import java.util.stream.IntStream;

/**
 * Makes the {@link Records} of a {@link Batch} a column at a time: group, rest of key, then
 * payload. Not thread-safe.
 *
 * <p>Each row has a slot, in which its record grows without being copied. A record that outgrows
 * its slot moves to the space after the slots, with room to spare there. A copy may overwrite the
 * place of the next record's header, so headers are written last.
 */
public final class BatchBuilder {
  /** Not a power of two, or the slots would share a few cache sets. */
  private static final int STRIDE = 168;

  /** Before each key, room for its header. */
  private static final int LEAD = 16;

  /** The most key and payload that a slot holds. */
  public static final int ROOM = STRIDE - Words.SLACK;

  private static final int SLOT_BYTES = LEAD + Slices.MOST_ROWS * STRIDE;

  private static final int[] SLOTS =
      IntStream.range(0, Slices.MOST_ROWS).map(row -> LEAD + row * STRIDE).toArray();

  private static final int[] SLOT_LIMITS = IntStream.of(SLOTS).map(slot -> slot + ROOM).toArray();

  private final ByteSink space = new ByteSink(SLOT_BYTES);
  private final int[] keyStarts = new int[Slices.MOST_ROWS];
  private final int[] ends = new int[Slices.MOST_ROWS];

  /** How far each record can grow where it now is. */
  private final int[] limits = new int[Slices.MOST_ROWS];

  private final int[] groupLengths = new int[Slices.MOST_ROWS];
  private final int[] keyLengths = new int[Slices.MOST_ROWS];
  private final int[] records = new int[Slices.MOST_ROWS];
  private final int[] outgrown = new int[Slices.MOST_ROWS];
  private final int[] fieldStarts = new int[Slices.MOST_ROWS];
  private int count;

  /** Starts this many empty records, in place of the last batch. */
  public void start(int rows) {
    count = rows;
    space.resize(SLOT_BYTES);
    System.arraycopy(SLOTS, 0, keyStarts, 0, rows);
    System.arraycopy(SLOTS, 0, ends, 0, rows);
    System.arraycopy(SLOT_LIMITS, 0, limits, 0, rows);
  }

  public int count() {
    return count;
  }

  /** For a loop that writes in place, with {@link #ends} and {@link #fits}. */
  public byte[] bytes() {
    return space.bytes();
  }

  /** Where each record ends so far. Whoever writes there moves that on. */
  public int[] ends() {
    return ends;
  }

  /** Whether a row's record may grow in place up to {@code end}. There is slack after that. */
  public static boolean fits(int row, int end) {
    return end <= LEAD + row * STRIDE + ROOM;
  }

  /** Adds each row's slice to its record. */
  public void append(Slices column) {
    int left = appendInPlace(column.bytes(), column.spans(), column.first());
    for (int i = 0; i < left; i++) {
      append(outgrown[i], column);
    }
  }

  private int appendInPlace(byte[] source, long[] spans, int first) {
    byte[] bytes = space.bytes();
    int[] rowEnds = ends;
    int left = 0;
    for (int row = 0; row < count; row++) {
      long span = spans[first + row];
      int end = rowEnds[row];
      int length = Slices.lengthOf(span);
      if (fits(row, end + length)) {
        rowEnds[row] = end + length;
        Words.copy(source, Slices.startOf(span), bytes, end, length);
      } else {
        outgrown[left++] = row;
      }
    }
    return left;
  }

  /** Adds one row's slice to its record. */
  public void append(int row, Slices column) {
    int length = column.length(row);
    if (ends[row] + length > limits[row]) {
      moveOut(row, length);
    }
    Words.copy(column.bytes(), column.from(row), space.bytes(), ends[row], length);
    ends[row] += length;
  }

  /** Adds the same byte to each record. */
  public void append(byte value) {
    for (int row = 0; row < count; row++) {
      if (ends[row] == limits[row]) {
        moveOut(row, 1);
      }
      space.bytes()[ends[row]++] = value;
    }
  }

  /** Adds each row's slice to its record as a {@link FieldFormat field}. */
  public void appendField(Slices column) {
    int left = appendFieldsInPlace(column.bytes(), column.spans(), column.first());
    for (int i = 0; i < left; i++) {
      beginField(outgrown[i]);
      append(outgrown[i], column);
      endField(outgrown[i]);
    }
  }

  /** What fits a slot has a length of one byte. */
  private int appendFieldsInPlace(byte[] source, long[] spans, int first) {
    byte[] bytes = space.bytes();
    int[] rowEnds = ends;
    int left = 0;
    for (int row = 0; row < count; row++) {
      long span = spans[first + row];
      int end = rowEnds[row] + 1;
      int length = Slices.lengthOf(span);
      if (fits(row, end + length)) {
        rowEnds[row] = end + length;
        bytes[end - 1] = (byte) length;
        Words.copy(source, Slices.startOf(span), bytes, end, length);
      } else {
        outgrown[left++] = row;
      }
    }
    return left;
  }

  /** Starts a field in each record, for what is added up to {@link #endFields}. */
  public void beginFields() {
    for (int row = 0; row < count; row++) {
      beginField(row);
    }
  }

  public void endFields() {
    for (int row = 0; row < count; row++) {
      endField(row);
    }
  }

  private void beginField(int row) {
    if (ends[row] + 1 > limits[row]) {
      moveOut(row, 1);
    }
    fieldStarts[row] = ends[row]++ - keyStarts[row];
  }

  private void endField(int row) {
    if (length(row) - fieldStarts[row] > FieldFormat.LONG_MARK
        && ends[row] + Integer.BYTES > limits[row]) {
      moveOut(row, Integer.BYTES);
    }
    ends[row] = FieldFormat.putLength(space.bytes(), keyStarts[row] + fieldStarts[row], ends[row]);
  }

  /** How much a row's record holds so far. */
  public int length(int row) {
    return ends[row] - keyStarts[row];
  }

  /** The spare room grows with the record, so that many short columns move a long one seldom. */
  private void moveOut(int row, int more) {
    int length = ends[row] - keyStarts[row];
    int room = length + more + (length + more) / 8 + ROOM;
    // Nothing follows the last record that moved out, or the last slot if none has.
    boolean isLast = limits[row] + Words.SLACK == space.size();
    int start = isLast ? keyStarts[row] : space.size() + LEAD;
    byte[] bytes = space.reserve(start + room + Words.SLACK - space.size());
    if (!isLast) {
      Words.copy(bytes, keyStarts[row], bytes, start, length);
    }
    keyStarts[row] = start;
    ends[row] = start + length;
    limits[row] = start + room;
    space.resize(limits[row] + Words.SLACK);
  }

  /** What the records hold so far is their group. Without this, their group is empty. */
  public void endGroup() {
    measure(groupLengths);
  }

  /** What the records hold so far is their key. */
  public void endKey() {
    measure(keyLengths);
  }

  private void measure(int[] lengths) {
    for (int row = 0; row < count; row++) {
      lengths[row] = ends[row] - keyStarts[row];
    }
  }

  /** The rest is their payload. */
  public void endPayload() {
    byte[] bytes = space.bytes();
    for (int row = 0; row < count; row++) {
      int keyStart = keyStarts[row];
      int keyLength = keyLengths[row];
      records[row] =
          Records.putHeaderBefore(
              bytes, keyStart, keyLength, groupLengths[row], ends[row] - keyStart - keyLength);
    }
  }

  /** Some of the finished records. */
  public Batch batch(int from, int to, long position) {
    return new Batch(space.bytes(), records, from, to, position);
  }
}
