package dev.secsort.internal.order;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.SliceWriter;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.sort.BatchBuilder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adds one column's values to the keys of a batch of rows. Not thread-safe.
 *
 * <p>Most text, numbers and ISO times are written in place by a loop that calls nothing. The values
 * that it leaves, and all values of other kinds, are written one by one and then copied.
 */
public abstract class KeyEncoder {
  /** In place of the decimals of a number that is not finite, or has too many digits. */
  public static final int NOT_COMPUTABLE = -1;

  private static final int[] ALL_ROWS = IntStream.range(0, Slices.MOST_ROWS).toArray();

  final KeyRule rule;
  final ValueSurvey survey;

  /** The rows that {@link #appendUsual} has left. */
  final int[] others = new int[Slices.MOST_ROWS];

  /** Whether some value that {@link #appendUsual} wrote cannot be read back. */
  boolean losesSpelling;

  /** For each row of the last batch, if they were asked for. */
  int @Nullable [] decimals;

  private final NullWords statedNulls;
  private final SliceWriter otherKeys = new SliceWriter();

  KeyEncoder(KeyRule rule, Spellings spellings) {
    this.rule = rule;
    survey = new ValueSurvey(spellings);
    statedNulls = new NullWords(spellings.nulls());
  }

  public static KeyEncoder of(KeyRule rule, Spellings spellings) {
    return switch (rule.format().type()) {
      case TEXT, NATURAL, NOCASE, COLLATE -> new TextEncoder(rule, spellings);
      case NUMBER -> new NumberEncoder(rule, spellings);
      case SIZE -> new SizeEncoder(rule, spellings);
      case TIME -> new TimeEncoder(rule, spellings);
    };
  }

  /** For plain ascending bytes, of which the empty value is the least. It finds no masks. */
  public static KeyEncoder ofBytes() {
    return of(new KeyRule(ValueFormat.TEXT, null, false, false, true, false), Spellings.UNSTATED);
  }

  /** From now on, fills this with the decimals that each row's number was written with. */
  public final void reportDecimals(int[] ofRows) {
    decimals = ofRows;
  }

  /** Those of the last value that {@link #write} took, if it was a number. */
  int lastDecimals() {
    return 0;
  }

  /**
   * Appends each row's key to its record, and puts its value's {@link FormatMask} in {@code masks}.
   * A key is of no use unless the rule's format accepts that.
   *
   * @return whether the rule's {@link KeyDecoder} would give back every value; of no meaning for a
   *     rule that has none
   */
  public final boolean append(Slices values, BatchBuilder records, int[] masks) {
    losesSpelling = false;
    // The quick loops would take a null such as -999 for a value.
    boolean hasStatedNull =
        !statedNulls.isEmpty() && statedNulls.containsAny(values, records.count());
    int left = hasStatedNull ? leaveAll(records) : appendUsual(values, records, masks);
    if (left > 0) {
      appendOthers(values, left, records, masks);
    }
    return left == 0 && !losesSpelling;
  }

  private void appendOthers(Slices values, int left, BatchBuilder records, int[] masks) {
    ByteSink out = otherKeys.start();
    for (int i = 0; i < left; i++) {
      int row = others[i];
      int start = out.size();
      if (isStatedNull(values, row)) {
        writeNull(values.bytes(), values.from(row), values.to(row), out);
        masks[row] = FormatMask.NULL;
      } else {
        masks[row] = write(values.bytes(), values.from(row), values.to(row), out);
      }
      otherKeys.endRow(row, start);
      if (decimals != null) {
        decimals[row] = FormatMask.isTyped(masks[row]) ? lastDecimals() : 0;
      }
    }
    Slices keys = otherKeys.finish();
    if (left == records.count()) {
      records.append(keys);
    } else {
      for (int i = 0; i < left; i++) {
        records.append(others[i], keys);
      }
    }
  }

  /** Appends the keys that are quick to write, and returns how many {@link #others} there are. */
  int appendUsual(Slices values, BatchBuilder records, int[] masks) {
    return leaveAll(records);
  }

  private int leaveAll(BatchBuilder records) {
    System.arraycopy(ALL_ROWS, 0, others, 0, records.count());
    return records.count();
  }

  /** Whether a value to which {@link #append} gave this mask is null. */
  public final boolean isNull(Slices values, int row, int mask) {
    return values.length(row) == 0
        || (mask == FormatMask.NULL && (rule.format().hasNullWords() || isStatedNull(values, row)));
  }

  private boolean isStatedNull(Slices values, int row) {
    return !statedNulls.isEmpty()
        && statedNulls.contains(values.bytes(), values.from(row), values.to(row));
  }

  /** Writes the key of a null that is written this way. */
  final void writeNull(byte[] bytes, int from, int to, ByteSink out) {
    KeyFormat.writeNull(rule.nullsFirst(), out);
    if (rule.keepsSpellingsApart()) {
      int start = out.size();
      KeyFormat.writeText(bytes, from, to, out);
      if (rule.descending()) {
        KeyFormat.invert(out, start);
      }
    }
  }

  /** Writes any value's key, and returns its mask. */
  abstract int write(byte[] bytes, int from, int to, ByteSink out);
}
