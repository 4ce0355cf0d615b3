package dev.secsort.internal.group;

import dev.secsort.internal.sort.Records;

/** The first field of each record in a join: one byte, of these bits. */
public final class JoinFlags {
  public static final int RIGHT_SIDE = 1;

  /** One of its keys is null, so it matches nothing. */
  public static final int NULL_KEY = 2;

  private JoinFlags() {}

  public static int of(byte[] bytes, int record) {
    return bytes[Records.payloadStart(bytes, record) + 1];
  }
}
