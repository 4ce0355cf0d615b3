package dev.secsort.internal.format;

import java.io.Serializable;

/** A column of the output. */
public sealed interface OutputColumn extends Serializable {
  /** One of the input's, or of a join's left side; counted from 0. */
  record Read(int index) implements OutputColumn {}

  /** The text in one of the fields that operators give a record; counted from 0 among those. */
  record Computed(String name, int field) implements OutputColumn {}
}
