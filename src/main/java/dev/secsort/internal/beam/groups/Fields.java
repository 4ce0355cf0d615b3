package dev.secsort.internal.beam.groups;

import dev.secsort.internal.message.Messages;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.SchemaCoder;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** The named fields of elements that have a schema. */
public final class Fields<T> {
  private final Schema schema;
  private final SerializableFunction<T, Row> toRow;

  private Fields(SchemaCoder<T> coder) {
    schema = coder.getSchema();
    toRow = coder.getToRowFunction();
  }

  /** Takes the coder of T. */
  @SuppressWarnings("unchecked")
  public static <T> Fields<T> of(Coder<?> coder) {
    if (coder instanceof SchemaCoder<?>) {
      return new Fields<>((SchemaCoder<T>) coder);
    }
    throw new IllegalArgumentException(
        "fields can be named only in elements that have a schema, but these have the coder "
            + coder
            + "; call setRowSchema, put @DefaultSchema on their class, or use key functions");
  }

  /** A field, and the way to it through nested rows. */
  private record Found(List<Integer> indexes, Schema.Field field) implements Serializable {
    @Nullable Object valueIn(Row row) {
      Object value = row;
      for (int index : indexes) {
        value = value == null ? null : ((Row) value).getValue(index);
      }
      return value;
    }
  }

  private static Found find(Schema in, String name) {
    if (in.hasField(name)) {
      return new Found(List.of(in.indexOf(name)), in.getField(name));
    }
    String outer = name.substring(0, Math.max(0, name.indexOf('.')));
    Schema nested = in.hasField(outer) ? in.getField(outer).getType().getRowSchema() : null;
    if (nested == null) {
      throw new IllegalArgumentException(
          "there is no field " + Messages.quote(name) + "; use one of " + in.getFieldNames());
    }
    Found inner = find(nested, name.substring(outer.length() + 1));
    List<Integer> indexes = new ArrayList<>(List.of(in.indexOf(outer)));
    indexes.addAll(inner.indexes());
    return new Found(indexes, inner.field().withName(name.replace('.', '_')).withNullable(true));
  }

  public KeyWriter<T> writerOf(String name, KeyWriters writers) {
    Found found = find(schema, name);
    return writers.ofType(found.field().getType()).<Row>after(found::valueIn).after(toRow);
  }

  Schema schemaOf(List<String> names) {
    return new Schema(names.stream().map(name -> find(schema, name).field()).toList());
  }

  /** Gives rows of {@link #schemaOf} these names. */
  SerializableFunction<T, Row> select(List<String> names) {
    List<Found> fields = names.stream().map(name -> find(schema, name)).toList();
    Schema selected = schemaOf(names);
    SerializableFunction<T, Row> rowOf = toRow;
    return element -> {
      Row row = rowOf.apply(element);
      List<@Nullable Object> values = new ArrayList<>(fields.size());
      fields.forEach(field -> values.add(field.valueIn(row)));
      return Row.withSchema(selected).attachValues(values);
    };
  }
}
