package dev.secsort.internal.format;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.sort.BatchBuilder;
import java.io.Serializable;
import java.util.List;

/** Gives the records of a batch of rows what their output format will need. Not thread-safe. */
public interface PayloadEncoder {
  /** Makes encoders. */
  interface Factory extends Serializable {
    PayloadEncoder newEncoder();
  }

  /** Takes up a batch, and gives its texts. */
  List<Slices> prepare(RowBatch rows);

  /**
   * Appends the payloads of the batch last prepared.
   *
   * @param decodableKeys how many of the first keys would give back all their values
   */
  default void append(RowBatch rows, int decodableKeys, BatchBuilder records) {}
}
