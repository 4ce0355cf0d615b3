package dev.secsort.internal.group;

import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.sort.Records;

/** The part of a record's key on which rows tie: their group and order keys. */
public enum TieKey {
  WHOLE_KEY,

  /** The key goes on with what tells repeats apart, and ends with the length of this part. */
  MEASURED;

  public int length(byte[] bytes, int record) {
    return this == WHOLE_KEY
        ? Records.keyLength(bytes, record)
        : (int)
            (Words.bigEndian(bytes, Records.payloadStart(bytes, record) - Integer.BYTES) >>> 32);
  }
}
