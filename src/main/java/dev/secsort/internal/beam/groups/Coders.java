package dev.secsort.internal.beam.groups;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.ByteSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.BigDecimalCoder;
import org.apache.beam.sdk.coders.BigEndianIntegerCoder;
import org.apache.beam.sdk.coders.BigEndianLongCoder;
import org.apache.beam.sdk.coders.BigEndianShortCoder;
import org.apache.beam.sdk.coders.BigIntegerCoder;
import org.apache.beam.sdk.coders.BooleanCoder;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.ByteCoder;
import org.apache.beam.sdk.coders.CannotProvideCoderException;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.coders.DoubleCoder;
import org.apache.beam.sdk.coders.FloatCoder;
import org.apache.beam.sdk.coders.InstantCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.TextualIntegerCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.schemas.NoSuchSchemaException;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;

/** Finds, checks and runs users' coders. */
public final class Coders {
  /** Beam's coders of single values. Nobody picks one of these for the order of its bytes. */
  private static final Set<Class<?>> STANDARD =
      Set.of(
          BigDecimalCoder.class,
          BigEndianIntegerCoder.class,
          BigEndianLongCoder.class,
          BigEndianShortCoder.class,
          BigIntegerCoder.class,
          BooleanCoder.class,
          ByteArrayCoder.class,
          ByteCoder.class,
          DoubleCoder.class,
          FloatCoder.class,
          InstantCoder.class,
          RowCoder.class,
          SerializableCoder.class,
          StringUtf8Coder.class,
          TextualIntegerCoder.class,
          VarIntCoder.class,
          VarLongCoder.class);

  private Coders() {}

  @SuppressWarnings("unchecked") // The caller knows what the pairs hold.
  public static <K, V> KvCoder<K, V> pair(Coder<?> coder) {
    if (coder instanceof KvCoder<?, ?>) {
      return (KvCoder<K, V>) coder;
    }
    throw new IllegalArgumentException(
        "SecondarySort needs a KvCoder for pairs, but got " + coder + "; call setCoder with one");
  }

  /** The coder of what a key function returns. */
  @SuppressWarnings("unchecked") // It is the function's own return type.
  static <K> Coder<K> ofResult(SerializableFunction<?, K> function, Pipeline pipeline) {
    TypeDescriptor<K> type = (TypeDescriptor<K>) resultType(function);
    try {
      return pipeline.getSchemaRegistry().getSchemaCoder(type);
    } catch (NoSuchSchemaException noSchema) {
      try {
        return pipeline.getCoderRegistry().getCoder(type);
      } catch (CannotProvideCoderException
          | IllegalStateException e) { // The latter for a raw KV or List.

        throw new IllegalArgumentException(
            "no coder can be inferred for the key type " + type + "; call withKeyCoder(...)", e);
      }
    }
  }

  /** A lambda has no generic signature, but its serialized form names the class that it returns. */
  private static TypeDescriptor<?> resultType(SerializableFunction<?, ?> function) {
    try {
      Method describe = function.getClass().getDeclaredMethod("writeReplace");
      describe.setAccessible(true);
      if (describe.invoke(function) instanceof SerializedLambda lambda) {
        ClassLoader loader = function.getClass().getClassLoader();
        return TypeDescriptor.of(
            MethodType.fromMethodDescriptorString(lambda.getInstantiatedMethodType(), loader)
                .returnType());
      }
    } catch (ReflectiveOperationException notALambda) {
      // Then its class has a signature.
    }
    return TypeDescriptors.outputOf(function);
  }

  static void requireDeterministic(Coder<?> keyCoder) {
    try {
      keyCoder.verifyDeterministic();
    } catch (Coder.NonDeterministicException e) {
      throw new IllegalArgumentException(
          "the key coder "
              + keyCoder
              + " is not deterministic, so equal keys might not meet; call withKeyCoder with one"
              + " that is, or group by a String or a whole number",
          e);
    }
  }

  /** Refuses a secondary key's coder that may have been written to set SortValues' order. */
  public static void requireStandard(Coder<?> coder) {
    if (coder instanceof NullableCoder<?> || coder instanceof KvCoder<?, ?>) {
      coder.getCoderArguments().forEach(Coders::requireStandard);
    } else if (!STANDARD.contains(coder.getClass())) {
      throw new IllegalArgumentException(
          "the secondary key's coder, "
              + coder.getClass().getName()
              + ", may have an order of its own; call orderBy(SortKey.secondaryKey()) for the key's"
              + " natural order, or orderBy(SortKey.encodedBytes()) for the order of SortValues");
    }
  }

  /** What SortValues compares: a byte array as it is, or else the encoding as a whole stream. */
  public static <T> byte[] sortValuesBytes(Coder<T> coder, T value) {
    try {
      return value instanceof byte[] bytes ? bytes : CoderUtils.encodeToByteArray(coder, value);
    } catch (CoderException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The nested encoding, which ends itself, so that none is a prefix of another. */
  static <T> void encode(Coder<T> coder, T value, ByteSink out) {
    try {
      coder.encode(value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static <T> T decode(Coder<T> coder, ByteSource in) {
    try {
      return coder.decode(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
