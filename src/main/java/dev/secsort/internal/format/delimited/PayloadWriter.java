package dev.secsort.internal.format.delimited;

import dev.secsort.internal.bytes.SliceWriter;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.format.Quoting;
import dev.secsort.internal.order.KeyDecoder;
import dev.secsort.internal.sort.BatchBuilder;
import org.jspecify.annotations.Nullable;

/** Appends the payloads of a batch's records, in {@link KeyDerivedText} where it can. */
public final class PayloadWriter {
  private final @Nullable KeyDerivedText derived;
  private final @Nullable ListFormat list;
  private final SliceWriter listPayloads = new SliceWriter();
  private final long[] rests = new long[Slices.MOST_ROWS];

  public PayloadWriter(RowSchema schema) {
    derived = KeyDerivedText.of(schema);
    list = schema.list();
  }

  /**
   * Takes the rows and their formatted text. Where the keys give all of that, nothing is appended.
   *
   * @param decodableKeys how many of the first keys would give back all their values
   */
  public void append(Rows rows, Slices text, int decodableKeys, BatchBuilder records) {
    if (derived == null || decodableKeys == 0) {
      records.append(list == null ? text : list.write(rows, text, listPayloads));
      return;
    }
    KeyDecoder value = decodableKeys > 1 ? derived.value() : null;
    if (list == null) {
      if (value == null || rows.hasQuotes || !rows.allHaveWidth(2)) {
        records.append(afterFirstField(rows));
      }
    } else if (!list.areBare(text, rows.count(), value != null && value.isInteger())) {
      records.append(list.write(rows, text, listPayloads));
    } else if (value == null) {
      records.append(ListFormat.EMPTY_OPENING);
      records.append(text);
    }
  }

  /** A row whose first field is in quotes stays whole. */
  private Slices afterFirstField(Rows rows) {
    Slices whole = rows.whole();
    Slices first = rows.raw(0);
    for (int row = 0; row < rows.count(); row++) {
      boolean isQuoted = rows.hasQuotes && whole.bytes()[whole.from(row)] == Quoting.QUOTE;
      rests[row] = Slices.span(isQuoted ? whole.from(row) : first.to(row), whole.to(row));
    }
    return new Slices(whole.bytes(), rests, 0);
  }
}
