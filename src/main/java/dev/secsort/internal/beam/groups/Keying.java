package dev.secsort.internal.beam.groups;

import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** A way to take input elements apart into a key and a value, whose coders are not yet known. */
public interface Keying<InputT, K, T> extends Serializable {
  /** A keying for one collection. */
  record Keyed<InputT, K, T>(
      SerializableFunction<InputT, K> key,
      Coder<K> keyCoder,
      SerializableFunction<InputT, T> value,
      Coder<T> valueCoder)
      implements Serializable {
    public Keyed {
      Coders.requireDeterministic(keyCoder);
    }
  }

  Keyed<InputT, K, T> bind(PCollection<InputT> input, @Nullable Coder<K> statedKeyCoder);

  static <K, T> Keying<KV<K, T>, K, T> ofPairs() {
    return (input, stated) -> {
      KvCoder<K, T> pairs = Coders.pair(input.getCoder());
      Coder<K> keyCoder = stated != null ? stated : pairs.getKeyCoder();
      return new Keyed<>(KV::getKey, keyCoder, KV::getValue, pairs.getValueCoder());
    };
  }

  static <T, K> Keying<T, K, T> ofFunction(SerializableFunction<T, K> key) {
    return (input, stated) -> {
      Coder<K> keyCoder = stated != null ? stated : Coders.ofResult(key, input.getPipeline());
      return new Keyed<>(key, keyCoder, element -> element, input.getCoder());
    };
  }

  static <T> Keying<T, Row, T> ofFields(List<String> names) {
    return (input, stated) -> {
      Fields<T> fields = Fields.of(input.getCoder());
      Coder<Row> keyCoder = stated != null ? stated : RowCoder.of(fields.schemaOf(names));
      return new Keyed<>(fields.select(names), keyCoder, element -> element, input.getCoder());
    };
  }
}
