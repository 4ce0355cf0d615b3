package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import org.jspecify.annotations.Nullable;

/** Rows that are made from those of a file, to have the columns and the dialect of their table. */
abstract class RewrittenRows extends Rows {
  final Rows source;
  final ByteSink out = new ByteSink();
  final byte[] joiner;

  RewrittenRows(Rows source, Dialect dialect, int fieldsWanted) {
    super(dialect, fieldsWanted, source.capacity);
    this.source = source;
    joiner = dialect.joiner();
  }

  /** Writes a row to {@link #out}, and gives it its spans and its width. */
  abstract void rewrite(int row);

  /** Takes up the source's batch. */
  void load() {
    clear(bytes, 0, 0);
    out.clear();
    count = source.count;
    narrowest = Integer.MAX_VALUE;
    widest = 0;
    for (int row = 0; row < count; row++) {
      rewrite(row);
      narrowest = Math.min(narrowest, widths[row]);
      widest = Math.max(widest, widths[row]);
    }
    bytes = out.bytes();
    hasQuotes = true;
    fieldsWithEscapes = -1;
  }

  /** Gives a field all that was written from {@code start} on. */
  final void endField(int row, int field, int start) {
    if (field < fieldsWanted) {
      setSpan(capacity * (1 + field) + row, start, out.size());
    }
  }

  @Override
  public final boolean mayHaveOddRows(int fields) {
    return super.mayHaveOddRows(fields) || source.mayHaveOddRows(0);
  }

  @Override
  public final @Nullable Fault fault(int row) {
    Fault inFile = source.fault(row);
    return inFile == null ? super.fault(row) : inFile;
  }

  @Override
  public final boolean holdsNoData(int row) {
    return source.holdsNoData(row);
  }

  @Override
  public final boolean isBlankLine(int row) {
    return source.isBlankLine(row);
  }

  @Override
  public final long line(int row) {
    return source.line(row);
  }

  @Override
  public final long offset(int row) {
    return source.offset(row);
  }

  @Override
  public final Slices original() {
    return source.whole();
  }
}
