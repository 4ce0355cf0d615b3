package dev.secsort.internal.format;

import dev.secsort.internal.group.RowIdentity;
import dev.secsort.internal.storage.SectionWriter;

/**
 * Writes sorted records. A file is its header, and then the text of its groups. A group that is cut
 * over tasks is its opening, the text of each stretch with separators between, and the closing.
 */
public interface OutputFormat extends PayloadEncoder.Factory {
  byte[] header();

  /** How many fields its payloads are, in records that are made of fields. */
  int fieldCount();

  /** Whether each row takes exactly the length of its one prepared text, and one byte more. */
  boolean hasKnownSizes();

  /** What repeats share of its payloads, for {@link RecordShape.Repeats#BY_PAYLOAD}. */
  RowIdentity identity();

  GroupWriter newWriter(SectionWriter file);

  byte[] separator();

  byte[] closing();
}
