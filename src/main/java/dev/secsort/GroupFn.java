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
   * Takes a key and its elements in order. There are none only in an empty pane, which a trigger
   * fires as it would for {@code GroupByKey}. It may stop early, and may emit any number of
   * results. Neither the iterator nor the output can be used once it has returned.
   */
  void process(K key, Iterator<T> sorted, Consumer<OutputT> output) throws Exception;
}
