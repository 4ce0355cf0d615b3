package dev.secsort.internal.order;

import java.util.Locale;

/** The types that a user can state for a key column. */
public enum KeyType {
  TEXT,
  NUMBER,
  TIME,
  SIZE,
  NATURAL,
  NOCASE,
  COLLATE;

  /** Whether the values decide between spellings, such as day first and month first. */
  public boolean hasSpellings() {
    return this == NUMBER || this == TIME;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
