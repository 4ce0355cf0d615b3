package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.SliceWriter;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.format.Quoting;
import dev.secsort.internal.sort.Records;
import java.io.Serializable;
import java.nio.ByteBuffer;

/**
 * The text of {@code --collect}: a line is a group's opening, its items with separators between
 * them, and the closing.
 *
 * <p>Any row may turn out to be its group's first, so each carries the opening, unless it is in
 * {@link KeyDerivedText}. Its payload is the opening's length (a byte, or {@code FF} and four
 * bytes), the opening, then the item.
 */
public final class ListFormat implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int LONG_MARK = 0xFF;

  /** Starts a payload that leaves its opening to its key. */
  static final byte EMPTY_OPENING = 0;

  private final int[] groupColumns;
  private final byte[] joiner;
  private final byte[] separator;
  private final boolean quotes;
  private final Dialect dialect;

  /**
   * Values were read in this dialect, so they hold nothing that it cannot; and quoting is usual.
   */
  private final boolean isPlain;

  ListFormat(Heading heading, int[] groupColumns, String separator) {
    dialect = heading.dialect();
    isPlain =
        dialect.hasStandardQuoting() && dialect.joiner().length == 1 && !heading.isConverted();
    this.groupColumns = groupColumns.clone();
    this.joiner = dialect.joiner();
    this.separator = separator.getBytes(UTF_8);
    this.quotes = dialect.quotes();
  }

  /** Gives the payloads of rows, whose items are already formatted. */
  Slices write(Rows rows, Slices items, SliceWriter space) {
    Slices[] keys = keysOf(rows);
    ByteSink out = space.start();
    for (int row = 0; row < rows.count(); row++) {
      int start = out.size();
      writeOpening(keys, row, out);
      writeItem(items, row, out);
      space.endRow(row, start);
    }
    return space.finish();
  }

  /** Whether all these items are written as they are, with no quotes. */
  boolean areBare(Slices items, int count, boolean areIntegers) {
    if (areIntegers && (separator.length == 0 || "-0123456789".indexOf(separator[0]) < 0)) {
      return true;
    }
    for (int row = 0; row < count; row++) {
      if (needsQuotes(items, row)) {
        return false;
      }
    }
    return true;
  }

  private boolean needsQuotes(Slices items, int row) {
    return !isPlain
        || Quoting.needsQuotes(items.bytes(), items.from(row), items.to(row), separator, false);
  }

  /** Writes the opening of a group that has one key, from that key's value. */
  public void writeOpening(ByteSink value, ByteSink out) {
    writeKey(value.bytes(), 0, value.size(), out);
    open(out);
  }

  /** Writes what ends a list that is not the last field of its line. */
  void close(ByteSink out) {
    open(out);
  }

  /** Writes what starts a list. */
  void open(ByteSink out) {
    if (quotes) {
      out.write(dialect.quote());
    }
  }

  private Slices[] keysOf(Rows rows) {
    Slices[] keys = new Slices[groupColumns.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = rows.values(groupColumns[i]);
    }
    return keys;
  }

  private void writeOpening(Slices[] keys, int row, ByteSink out) {
    int start = out.size();
    out.write(0);
    writeKeys(keys, row, out);
    open(out);
    int length = out.size() - start - 1;
    byte[] bytes = out.reserve(Integer.BYTES);
    bytes[start] = (byte) Math.min(length, LONG_MARK);
    if (length >= LONG_MARK) {
      System.arraycopy(bytes, start + 1, bytes, start + 1 + Integer.BYTES, length);
      ByteBuffer.wrap(bytes).putInt(start + 1, length);
      out.resize(out.size() + Integer.BYTES);
    }
  }

  private void writeKeys(Slices[] keys, int row, ByteSink out) {
    for (Slices key : keys) {
      writeKey(key.bytes(), key.from(row), key.to(row), out);
    }
  }

  private void writeKey(byte[] bytes, int from, int to, ByteSink out) {
    if (!isPlain) {
      int start = out.size();
      out.append(bytes, from, to - from);
      dialect.quoteIfNeeded(out, start, joiner);
    } else if (quotes) {
      Quoting.writeField(bytes, from, to, joiner, out);
    } else {
      out.append(bytes, from, to - from);
    }
    LineFormat.writeLiteral(joiner, out);
  }

  private void writeItem(Slices items, int row, ByteSink out) {
    int start = out.size();
    items.copy(row, out);
    if (!isPlain) {
      quoteItem(out, start);
    } else if (needsQuotes(items, row)) {
      quote(out, start);
    }
  }

  /** Makes an item of what was written from {@code start} on, which may be from another file. */
  void quoteItem(ByteSink out, int start) {
    if (!isPlain) {
      boolean tears =
          !quotes
              && dialect.escape() == Dialect.OFF
              && Quoting.wouldTear(out.bytes(), start, out.size(), joiner);
      if (tears || Quoting.needsQuotes(out.bytes(), start, out.size(), separator, false)) {
        Quoting.quote(out, start);
      }
      FieldText.protect(dialect, out, start, joiner);
    } else if (Quoting.needsQuotes(out.bytes(), start, out.size(), separator, !quotes)) {
      quote(out, start);
    }
  }

  private void quote(ByteSink out, int start) {
    Quoting.quote(out, start);
    if (quotes) {
      Quoting.doubleQuotes(out, start);
    }
  }

  /** Writes the name of each key column, and a delimiter after it. */
  void writeKeyNames(HeaderText header, ByteSink out) {
    for (int column : groupColumns) {
      ByteSink name = ByteSink.of(header.value(column));
      writeKey(name.bytes(), 0, name.size(), out);
    }
  }

  public static boolean carriesOpening(byte[] bytes, int record) {
    return Records.payloadLength(bytes, record) > 0
        && bytes[Records.payloadStart(bytes, record)] != EMPTY_OPENING;
  }

  public static int openingStart(byte[] bytes, int payload) {
    return payload + (bytes[payload] == (byte) LONG_MARK ? 1 + Integer.BYTES : 1);
  }

  public static int itemStart(byte[] bytes, int payload) {
    int length = bytes[payload] & 0xFF;
    return openingStart(bytes, payload)
        + (length == LONG_MARK ? (int) (Words.bigEndian(bytes, payload + 1) >>> 32) : length);
  }

  /** The separator as it is written. */
  public byte[] separator() {
    ByteSink written = ByteSink.of(separator);
    FieldText.protect(dialect, written, 0, joiner);
    return written.toArray();
  }

  public byte[] closing() {
    return quotes ? new byte[] {(byte) dialect.quote(), '\n'} : new byte[] {'\n'};
  }
}
