package dev.secsort.internal.beam.groups;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** A key and its values in order. Take the key first, and then the values in one way only. */
public interface Group<K, T> {
  K key();

  /** One pass over the values. */
  Iterator<T> values();

  /** A copy of the values that outlives this object. */
  Iterable<T> store();

  /** The group of a pane that a trigger fired with no element in it. */
  record Empty<K, T>(K key) implements Group<K, T> {
    @Override
    public Iterator<T> values() {
      return Collections.emptyIterator();
    }

    @Override
    public Iterable<T> store() {
      return List.of();
    }
  }
}
