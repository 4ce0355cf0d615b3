package dev.secsort.internal.group;

import java.io.Serializable;

/** Tells repeats apart from other rows with the same key, by the end of their records. */
public interface RowIdentity extends Serializable {
  /** Where the bytes start that two records must share, from there to their ends. */
  int start(byte[] bytes, int record);
}
