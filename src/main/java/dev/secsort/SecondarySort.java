package dev.secsort;

import dev.secsort.internal.beam.groups.GroupSettings;
import dev.secsort.internal.beam.groups.GroupSort;
import dev.secsort.internal.beam.groups.GroupStep;
import dev.secsort.internal.beam.groups.Grouping;
import dev.secsort.internal.beam.groups.KeyWriter;
import dev.secsort.internal.beam.groups.Keying;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.IterableCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * Groups elements by a key and orders each group, in bounded memory.
 *
 * <p>A group may be larger than the heap, and needs no runner option, except where the runner
 * itself holds it there: DirectRunner always does, and Spark does for unbounded input, merging
 * windows (sessions), and a trigger or timestamp combiner that is not the default. With Spark's
 * {@code bundleSize} option set, it holds a whole shard, and all that the shard's callbacks emit.
 * An Iterable is held whole wherever a runner encodes and decodes it, so use it in the very next
 * step.
 *
 * <p>Elements that tie on every {@link SortKey} go in the order of their encoded bytes. So the
 * order does not depend on the runner, on arrival or on retries, as long as the coder gives one
 * element the same bytes each time. Windows, triggers and timestamps are as with {@code
 * GroupByKey}, so a pane that fires with no element gives its key with an empty group. Keys are
 * equal when their encodings are. A coder or a field that cannot serve is an {@link
 * IllegalArgumentException} when the transform is applied.
 *
 * <pre>{@code
 * PCollection<KV<String, Iterable<Click>>> newestFirst =
 *     clicks.apply(
 *         SecondarySort.groupBy(Click::user).orderBy(SortKey.ofInstant(Click::time).descending()));
 * }</pre>
 *
 * <p>The metrics, in the namespace {@code secsort}, are the counters {@code groups} and {@code
 * bytesSpilled}, and the distribution {@code largestGroup}, whose maximum is that group's size.
 */
public final class SecondarySort {
  private SecondarySort() {}

  /**
   * Takes the place of {@code GroupByKey} followed by {@code SortValues}, in the natural order of
   * S. S may be a number, String, Boolean, instant, local date or time, enum or byte array, or a
   * {@code KV} or {@code Row} of those.
   *
   * <p>{@code SortValues} goes by encoded bytes, so a coder of your own may have been written to
   * set the order. Unless S has one of Beam's standard coders, this is refused until you choose,
   * with {@link Sorted#orderBy}, between {@link SortKey#secondaryKey} and {@link
   * SortKey#encodedBytes}.
   */
  public static <K, S, V> Sorted<KV<K, KV<S, V>>, K, KV<S, V>> values() {
    return new Sorted<>(
        Keying.ofPairs(),
        null,
        List.of(SortKey.<S, V>secondaryKeyOfStandardCoder()),
        GroupSettings.DEFAULT);
  }

  /** Groups any elements. The key's coder is inferred, or set by {@link Sorted#withKeyCoder}. */
  public static <T, K> Sorted<T, K, T> groupBy(SerializableFunction<T, K> key) {
    return new Sorted<>(Keying.ofFunction(key), null, List.of(), GroupSettings.DEFAULT);
  }

  /** Groups elements that have a schema. The key is a row of these fields. */
  public static <T> Sorted<T, Row, T> groupByFields(String... names) {
    return new Sorted<>(Keying.ofFields(List.of(names)), null, List.of(), GroupSettings.DEFAULT);
  }

  /**
   * Gives each key with its elements in order, as an Iterable that can be read more than once. Each
   * method returns a new transform.
   *
   * <p>A large group's Iterable reads from a spill file. No spill file has a name in its folder:
   * the system frees its space when the sort closes it or, for an Iterable, once that is garbage.
   *
   * @param <InputT> the input's elements
   * @param <K> the key
   * @param <T> the elements of a group
   */
  public static final class Sorted<InputT, K, T>
      extends PTransform<PCollection<InputT>, PCollection<KV<K, Iterable<T>>>> {
    private static final long serialVersionUID = 1;

    private final Keying<InputT, K, T> keying;
    private final @Nullable Coder<K> keyCoder;
    private final List<SortKey<? super T>> order;
    private final GroupSettings settings;

    private Sorted(
        Keying<InputT, K, T> keying,
        @Nullable Coder<K> keyCoder,
        List<SortKey<? super T>> order,
        GroupSettings settings) {
      super("SecondarySort");
      this.keying = keying;
      this.keyCoder = keyCoder;
      this.order = order;
      this.settings = settings;
    }

    /** Sets the order inside a group. A later key settles the ties of those before it. */
    @SafeVarargs
    public final Sorted<InputT, K, T> orderBy(SortKey<? super T>... keys) {
      return new Sorted<>(keying, keyCoder, List.of(keys), settings);
    }

    /**
     * Keeps the first elements of each group. Up to a limit of 1,000, most others are dropped
     * before the shuffle, unless groups are too many for that to pay, or dropping early could
     * change a pane: with unbounded input, sessions, or a trigger or timestamp combiner of your
     * own.
     */
    public Sorted<InputT, K, T> first(long count) {
      return with(settings.withLimit(count));
    }

    /** The key's coder, which must be deterministic. */
    public Sorted<InputT, K, T> withKeyCoder(Coder<K> coder) {
      return new Sorted<>(keying, coder, order, settings);
    }

    /** The sort memory of each worker thread; by default 64 MB, and at least 1 MB. */
    public Sorted<InputT, K, T> withMemoryBytes(long bytes) {
      return with(settings.withMemory(bytes));
    }

    /** The workers' folder for spill files; by default their {@code TMPDIR}. */
    public Sorted<InputT, K, T> withTempDir(String folder) {
      return with(settings.withTempDir(folder));
    }

    /** The most workers that can sort one window of bounded input at once; by default 512. */
    public Sorted<InputT, K, T> withShards(int count) {
      return with(settings.withShards(count));
    }

    private Sorted<InputT, K, T> with(GroupSettings changed) {
      return new Sorted<>(keying, keyCoder, order, changed);
    }

    /** Streams each group through a callback, in place of making an Iterable of it. */
    public <OutputT> PTransform<PCollection<InputT>, PCollection<OutputT>> process(
        GroupFn<K, T, OutputT> callback, Coder<OutputT> outputCoder) {
      return new Streamed<>(this, callback, outputCoder);
    }

    @Override
    public PCollection<KV<K, Iterable<T>>> expand(PCollection<InputT> input) {
      Grouping<InputT, K, T> grouping = bind(input);
      return GroupSort.expand(
          input,
          grouping,
          GroupStep.collecting(),
          KvCoder.of(grouping.keyed().keyCoder(), IterableCoder.of(grouping.keyed().valueCoder())));
    }

    private Grouping<InputT, K, T> bind(PCollection<InputT> input) {
      if (order.isEmpty()) {
        throw new IllegalArgumentException("SecondarySort needs an order: call orderBy(...)");
      }
      Keying.Keyed<InputT, K, T> keyed = keying.bind(input, keyCoder);
      List<KeyWriter<? super T>> writers = new ArrayList<>();
      order.forEach(key -> writers.add(key.bind(keyed.valueCoder())));
      return new Grouping<>(keyed, writers, settings);
    }
  }

  private static final class Streamed<InputT, K, T, OutputT>
      extends PTransform<PCollection<InputT>, PCollection<OutputT>> {
    private static final long serialVersionUID = 1;

    private final Sorted<InputT, K, T> sorted;
    private final GroupFn<K, T, OutputT> callback;
    private final Coder<OutputT> outputCoder;

    Streamed(Sorted<InputT, K, T> sorted, GroupFn<K, T, OutputT> callback, Coder<OutputT> coder) {
      super("SecondarySort");
      this.sorted = sorted;
      this.callback = callback;
      this.outputCoder = coder;
    }

    @Override
    public PCollection<OutputT> expand(PCollection<InputT> input) {
      GroupFn<K, T, OutputT> fn = callback;
      GroupStep<K, T, OutputT> step = (group, out) -> fn.process(group.key(), group.values(), out);
      return GroupSort.expand(input, sorted.bind(input), step, outputCoder);
    }
  }
}
