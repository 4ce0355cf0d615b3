package dev.secsort.internal.beam.groups;

import dev.secsort.internal.bytes.ByteSink;
import java.io.Serializable;
import org.apache.beam.sdk.transforms.SerializableFunction;

/** Appends a value's order-preserving encoding. */
public interface KeyWriter<T> extends Serializable {
  void write(T value, ByteSink out);

  /** Writes a part of some larger value. */
  default <WholeT> KeyWriter<WholeT> after(SerializableFunction<WholeT, ? extends T> part) {
    return (whole, out) -> write(part.apply(whole), out);
  }
}
