package dev.secsort;

import dev.secsort.internal.beam.groups.Coders;
import dev.secsort.internal.beam.groups.Fields;
import dev.secsort.internal.beam.groups.KeyWriter;
import dev.secsort.internal.beam.groups.KeyWriters;
import java.io.Serializable;
import java.math.BigDecimal;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.joda.time.ReadableInstant;

/**
 * One part of the order inside a group. It is ascending, with nulls last, until told otherwise.
 *
 * <p>Numbers go by value, with {@code -0.0} equal to {@code 0.0} and NaN after infinity. Strings go
 * by Unicode code point, and bytes as unsigned values. Each method returns a new key.
 *
 * @param <T> the type of the elements that are ordered
 */
public final class SortKey<T> implements Serializable {
  private static final long serialVersionUID = 1;

  /** What a key stands for can be settled only when the elements' coder is known. */
  private interface Binder<T> extends Serializable {
    KeyWriter<T> bind(Coder<?> elements, KeyWriters writers);
  }

  private final Binder<T> binder;
  private final KeyWriters writers;

  private SortKey(Binder<T> binder, KeyWriters writers) {
    this.binder = binder;
    this.writers = writers;
  }

  private static <T> SortKey<T> of(Binder<T> binder) {
    return new SortKey<>(binder, new KeyWriters(false, false));
  }

  private static <T, V> SortKey<T> of(Class<V> type, SerializableFunction<T, V> part) {
    return of((elements, writers) -> writers.ofClass(type).after(part));
  }

  /** By a whole number. This function, like those of the other factories, may give null. */
  public static <T> SortKey<T> ofLong(SerializableFunction<T, Long> part) {
    return of(Long.class, part);
  }

  /** By a small whole number. */
  public static <T> SortKey<T> ofInt(SerializableFunction<T, Integer> part) {
    return of(Integer.class, part);
  }

  /** By a floating-point number. */
  public static <T> SortKey<T> ofDouble(SerializableFunction<T, Double> part) {
    return of(Double.class, part);
  }

  /** By an exact number, whatever its scale. */
  public static <T> SortKey<T> ofDecimal(SerializableFunction<T, BigDecimal> part) {
    return of(BigDecimal.class, part);
  }

  /** By text. */
  public static <T> SortKey<T> ofString(SerializableFunction<T, String> part) {
    return of(String.class, part);
  }

  /** By a Joda instant, which is the kind that Beam uses. */
  public static <T> SortKey<T> ofInstant(SerializableFunction<T, ReadableInstant> part) {
    return of(ReadableInstant.class, part);
  }

  /** By a java.time instant, to the nanosecond. */
  public static <T> SortKey<T> ofJavaInstant(SerializableFunction<T, java.time.Instant> part) {
    return of(java.time.Instant.class, part);
  }

  /** By bytes; a prefix comes before what extends it. */
  public static <T> SortKey<T> ofBytes(SerializableFunction<T, byte[]> part) {
    return of(byte[].class, part);
  }

  /**
   * By a field of elements that have a schema. Dots lead into nested rows. A logical type goes by
   * its base type, and a row by its fields in turn; arrays and maps have no order.
   */
  public static <T> SortKey<T> field(String name) {
    return of((elements, writers) -> Fields.<T>of(elements).writerOf(name, writers));
  }

  /** By the natural order of a pair's key, whatever its coder is. */
  public static <S, V> SortKey<KV<S, V>> secondaryKey() {
    return of(
        (elements, writers) ->
            writers.ofCoder(Coders.pair(elements).getKeyCoder()).<KV<S, V>>after(KV::getKey));
  }

  /**
   * By the bytes that its coder makes of a pair's key, which is the order of Beam's {@code
   * SortValues}. The key may be of any type. A null goes where its encoding puts it.
   */
  public static <S, V> SortKey<KV<S, V>> encodedBytes() {
    return of(
        (elements, writers) -> {
          Coder<S> coder = Coders.<S, V>pair(elements).getKeyCoder();
          return writers
              .ofClass(byte[].class)
              .<KV<S, V>>after(pair -> Coders.sortValuesBytes(coder, pair.getKey()));
        });
  }

  /**
   * The default of {@link SecondarySort#values}: natural order, unless the coder may mean another.
   */
  static <S, V> SortKey<KV<S, V>> secondaryKeyOfStandardCoder() {
    return of(
        (elements, writers) -> {
          KeyWriter<KV<S, V>> natural = SortKey.<S, V>secondaryKey().bind(elements);
          Coders.requireStandard(Coders.pair(elements).getKeyCoder());
          return natural;
        });
  }

  /** Largest first. Nulls stay where they were. */
  public SortKey<T> descending() {
    return new SortKey<>(binder, new KeyWriters(true, writers.nullsFirst()));
  }

  /** Nulls before all values, in either direction. */
  public SortKey<T> nullsFirst() {
    return new SortKey<>(binder, new KeyWriters(writers.descending(), true));
  }

  /** Nulls after all values, in either direction. */
  public SortKey<T> nullsLast() {
    return new SortKey<>(binder, new KeyWriters(writers.descending(), false));
  }

  KeyWriter<T> bind(Coder<?> elements) {
    return binder.bind(elements, writers);
  }
}
