package dev.secsort.internal.order;

import java.util.Locale;

/** The types that a user can state for a key column. */
public enum KeyType {
  TEXT,
  NUMBER,
  TIME,
  NATURAL,
  NOCASE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
