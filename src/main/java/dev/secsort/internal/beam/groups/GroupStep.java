package dev.secsort.internal.beam.groups;

import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.KV;

/** What is done with each sorted group. */
public interface GroupStep<K, T, OutputT> extends Serializable {
  /** Works on the group that {@code groups} is at. */
  void run(SortedGroups<K, T> groups, Consumer<OutputT> output) throws Exception;

  static <K, T> GroupStep<K, T, KV<K, Iterable<T>>> collecting() {
    return (groups, output) -> output.accept(KV.of(groups.key(), groups.store()));
  }
}
