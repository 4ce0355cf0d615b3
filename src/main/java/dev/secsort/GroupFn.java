package dev.secsort;

import java.io.Serializable;
import java.util.Iterator;
import java.util.function.Consumer;

/**
 * Works on one sorted group, which may be larger than memory.
 *
 * @see SecondarySort.Sorted#process
 */
@FunctionalInterface
public interface GroupFn<K, T, OutputT> extends Serializable {
  /**
   * Takes a key and its elements in order; there is at least one. It may stop early, and may emit
   * any number of results. Neither the iterator nor the output can be used once it has returned.
   */
  void process(K key, Iterator<T> sorted, Consumer<OutputT> output) throws Exception;
}
