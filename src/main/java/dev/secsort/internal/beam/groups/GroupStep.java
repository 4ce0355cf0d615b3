package dev.secsort.internal.beam.groups;

import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.KV;

/** What is done with each sorted group. */
public interface GroupStep<K, T, OutputT> extends Serializable {
  void run(Group<K, T> group, Consumer<OutputT> output) throws Exception;

  static <K, T> GroupStep<K, T, KV<K, Iterable<T>>> collecting() {
    return (group, output) -> output.accept(KV.of(group.key(), group.store()));
  }
}
