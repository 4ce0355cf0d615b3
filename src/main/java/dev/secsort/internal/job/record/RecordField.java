package dev.secsort.internal.job.record;

import dev.secsort.internal.group.Accounts;
import dev.secsort.internal.group.JoinFlags;
import java.io.Serializable;

/** A field that a record carries for operators to read. */
public sealed interface RecordField extends Serializable {
  /** What a column, counted from 0, stands for. */
  record Text(int column) implements RecordField {}

  /** The ascending key of the typed column at this place in the schema. */
  record Key(int typed) implements RecordField {}

  /** The decimals that such a column's number was written with: two bytes, or none for 0. */
  record Decimals(int typed) implements RecordField {}

  /** The row's {@link JoinFlags}. */
  record Flags(boolean isRightSide) implements RecordField {}

  /** The row's {@link Accounts.Origin}. */
  record Origin() implements RecordField {}
}
