package dev.secsort.internal.beam.groups;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.order.DecimalKeys;
import dev.secsort.internal.order.KeyFormat;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.joda.time.ReadableInstant;

/** Finds the {@link KeyWriter} of a Java type, a coder or a schema type. All of them take null. */
public record KeyWriters(boolean descending, boolean nullsFirst) implements Serializable {
  public KeyWriter<Object> ofClass(Class<?> type) {
    KeyWriter<Object> ascending = ascending(type);
    if (!descending) {
      return nullable(ascending);
    }
    return nullable(
        (value, out) -> {
          int start = out.size();
          ascending.write(value, out);
          KeyFormat.invert(out, start);
        });
  }

  @SuppressWarnings("EnumOrdinal") // It is an enum's natural order.
  private static KeyWriter<Object> ascending(Class<?> type) {
    if (List.of(Long.class, Integer.class, Short.class, Byte.class).contains(type)) {
      return (value, out) -> KeyFormat.writeInteger(((Number) value).longValue(), out);
    } else if (type == Double.class || type == Float.class) {
      return (value, out) -> KeyFormat.writeDouble(((Number) value).doubleValue(), out);
    } else if (type == BigDecimal.class) {
      return (value, out) -> DecimalKeys.write((BigDecimal) value, out);
    } else if (type == BigInteger.class) {
      return (value, out) -> DecimalKeys.write(new BigDecimal((BigInteger) value), out);
    } else if (type == String.class) {
      return (value, out) -> writeBytes(((String) value).getBytes(UTF_8), out);
    } else if (type == byte[].class) {
      return (value, out) -> writeBytes((byte[]) value, out);
    } else if (type == Boolean.class) {
      return (value, out) -> KeyFormat.writeInteger((Boolean) value ? 1 : 0, out);
    } else if (type.isEnum()) {
      return (value, out) -> KeyFormat.writeInteger(((Enum<?>) value).ordinal(), out);
    }
    return ascendingTime(type);
  }

  private static KeyWriter<Object> ascendingTime(Class<?> type) {
    if (ReadableInstant.class.isAssignableFrom(type)) {
      return (value, out) -> KeyFormat.writeInteger(((ReadableInstant) value).getMillis(), out);
    } else if (type == java.time.Instant.class) {
      return (value, out) -> writeInstant((java.time.Instant) value, out);
    } else if (type == LocalDateTime.class) {
      return (value, out) -> writeInstant(((LocalDateTime) value).toInstant(ZoneOffset.UTC), out);
    } else if (type == LocalDate.class) {
      return (value, out) -> KeyFormat.writeInteger(((LocalDate) value).toEpochDay(), out);
    } else if (type == LocalTime.class) {
      return (value, out) -> KeyFormat.writeInteger(((LocalTime) value).toNanoOfDay(), out);
    }
    throw noOrder(type.getName());
  }

  private static void writeInstant(java.time.Instant instant, ByteSink out) {
    KeyFormat.writeTime(instant.getEpochSecond(), instant.getNano(), out);
  }

  private static void writeBytes(byte[] bytes, ByteSink out) {
    KeyFormat.writeText(Arrays.copyOf(bytes, bytes.length + Words.SLACK), 0, bytes.length, out);
  }

  /** The natural order of what a coder encodes. */
  public KeyWriter<Object> ofCoder(Coder<?> coder) {
    if (coder instanceof NullableCoder<?> nullable) {
      return ofCoder(nullable.getValueCoder());
    } else if (coder instanceof KvCoder<?, ?> pair) {
      return inTurn(
          List.of(
              ofCoder(pair.getKeyCoder()).after(value -> ((KV<?, ?>) value).getKey()),
              ofCoder(pair.getValueCoder()).after(value -> ((KV<?, ?>) value).getValue())));
    } else if (coder instanceof RowCoder rows) {
      return ofType(Schema.FieldType.row(rows.getSchema()));
    }
    return ofClass(coder.getEncodedTypeDescriptor().getRawType());
  }

  KeyWriter<Object> ofType(Schema.FieldType type) {
    return switch (type.getTypeName()) {
      case BYTE, INT16, INT32, INT64 -> ofClass(Long.class);
      case FLOAT, DOUBLE -> ofClass(Double.class);
      case DECIMAL -> ofClass(BigDecimal.class);
      case STRING -> ofClass(String.class);
      case DATETIME -> ofClass(ReadableInstant.class);
      case BOOLEAN -> ofClass(Boolean.class);
      case BYTES -> ofClass(byte[].class);
      case ROW -> ofRow(Objects.requireNonNull(type.getRowSchema()));
      case LOGICAL_TYPE -> ofLogicalType(Objects.requireNonNull(type.getLogicalType()));
      case ARRAY, ITERABLE, MAP -> throw noOrder("a field of type " + type.getTypeName());
    };
  }

  private KeyWriter<Object> ofRow(Schema schema) {
    List<KeyWriter<Object>> fields = new ArrayList<>();
    for (int i = 0; i < schema.getFieldCount(); i++) {
      int index = i;
      fields.add(ofType(schema.getField(i).getType()).after(row -> ((Row) row).getValue(index)));
    }
    return inTurn(fields);
  }

  @SuppressWarnings("unchecked") // A row's value is of its logical type's input type.
  private <T> KeyWriter<Object> ofLogicalType(Schema.LogicalType<T, ?> type) {
    return nullable(ofType(type.getBaseType()).after(value -> type.toBaseType((T) value)));
  }

  private KeyWriter<Object> inTurn(List<KeyWriter<Object>> parts) {
    return nullable(
        (value, out) -> {
          out.write(KeyFormat.PRESENT);
          parts.forEach(part -> part.write(value, out));
        });
  }

  private KeyWriter<Object> nullable(KeyWriter<Object> present) {
    return (value, out) -> {
      if (value == null) {
        KeyFormat.writeNull(nullsFirst, out);
      } else {
        present.write(value, out);
      }
    };
  }

  private static IllegalArgumentException noOrder(String what) {
    return new IllegalArgumentException(
        "SecondarySort knows no order for "
            + what
            + "; give one, such as orderBy(SortKey.ofString(...), SortKey.ofLong(...)),"
            + " or for pairs orderBy(SortKey.encodedBytes())");
  }
}
