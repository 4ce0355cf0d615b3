package dev.secsort.internal.request;

import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.KeySpec;
import dev.secsort.internal.format.PayloadEncoder;
import dev.secsort.internal.format.Table;
import dev.secsort.internal.job.record.RecordField;
import dev.secsort.internal.job.record.RecordSchema;
import dev.secsort.internal.order.KeyType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One table of a job while it is bound: the columns that are read by type, and the fields that its
 * records will carry. Each is listed once, however many functions ask for it.
 */
final class Side {
  /** What a typed column is for. */
  enum Role {
    GROUP_KEY,
    ORDER_KEY,
    OPERAND
  }

  /**
   * A column to be read by type.
   *
   * @param ifNoValues its type if it is not stated and the sample has only nulls
   */
  record Wanted(KeySpec spec, int index, Role role, KeyType ifNoValues) {}

  final Table table;
  final List<Wanted> wanted = new ArrayList<>();
  final int groupKeys;
  final int keyCount;
  private final Set<Integer> amounts = new HashSet<>();
  private final List<RecordField> fields = new ArrayList<>();
  private List<KeyColumn> typed = List.of();
  private int fieldsNeeded;
  private int fieldsRead;

  /** What is added to a field's number here, to give its number in a joined record. */
  private int firstField;

  Side(Table table, List<KeySpec> groupBy, List<KeySpec> orderBy) {
    this.table = table;
    groupKeys = groupBy.size();
    keyCount = groupKeys + orderBy.size();
    groupBy.forEach(key -> want(key, table.indexOf(key.column()), Role.GROUP_KEY));
    orderBy.forEach(key -> want(key, table.indexOf(key.column()), Role.ORDER_KEY));
  }

  private int want(KeySpec spec, int index, Role role) {
    wanted.add(new Wanted(spec, index, role, KeyType.NUMBER));
    need(index + 1);
    return wanted.size() - 1;
  }

  /** A row with fewer fields is bad. */
  void need(int count) {
    fieldsNeeded = Math.max(fieldsNeeded, count);
  }

  int fieldsNeeded() {
    return fieldsNeeded;
  }

  boolean isKey(int index) {
    return wanted.stream().limit(keyCount).anyMatch(key -> key.index() == index);
  }

  boolean isFirstOrderKey(int index) {
    return keyCount > groupKeys && wanted.get(groupKeys).index() == index;
  }

  /** Gives an untyped key a type. */
  void stateType(int key, KeyType type) {
    Wanted old = wanted.get(key);
    wanted.set(key, new Wanted(old.spec().withType(type), old.index(), old.role(), type));
  }

  void expectType(int key, KeyType type) {
    Wanted old = wanted.get(key);
    wanted.set(key, new Wanted(old.spec(), old.index(), old.role(), type));
  }

  /** The type that was stated for a column as a key, if any. */
  @Nullable KeyType keyTypeOf(int index) {
    return wanted.stream()
        .limit(keyCount)
        .filter(key -> key.index() == index && key.spec().type() != null)
        .findFirst()
        .map(key -> key.spec().type())
        .orElse(null);
  }

  /** The place among the typed columns of an operand, which is carried as a key field. */
  int operand(KeySpec column, int index, @Nullable KeyType type) {
    for (int i = keyCount; i < wanted.size(); i++) {
      KeySpec other = wanted.get(i).spec();
      if (wanted.get(i).index() == index
          && other.type() == type
          && Objects.equals(other.locale(), column.locale())) {
        return i;
      }
    }
    int place =
        want(new KeySpec(column.column(), type, column.locale(), false, null), index, Role.OPERAND);
    carry(new RecordField.Key(place));
    return place;
  }

  void computeWith(int typedColumn) {
    amounts.add(typedColumn);
  }

  /** Has records carry a field, and returns its number among this side's. */
  int carry(RecordField field) {
    if (!fields.contains(field)) {
      fields.add(field);
    }
    if (field instanceof RecordField.Text text) {
      fieldsRead = Math.max(fieldsRead, text.column() + 1);
    }
    return fields.indexOf(field);
  }

  int fieldCount() {
    return fields.size();
  }

  void placeFieldsAt(int first) {
    firstField = first;
  }

  /** The number of a carried field, as operators see it. */
  int numberOf(RecordField field) {
    return firstField + fields.indexOf(field);
  }

  void setTypes(List<KeyColumn> chosen) {
    typed = chosen;
  }

  /** Known once types have been chosen. */
  List<KeyColumn> typed() {
    return typed;
  }

  /** With {@code linesUp}, a row may have no values past the table's columns. */
  RecordSchema schema(
      RecordSchema.KeyEnding ending, boolean linesUp, PayloadEncoder.Factory payload) {
    RecordSchema.Widths widths =
        new RecordSchema.Widths(
            fieldsNeeded,
            Math.max(fieldsNeeded, fieldsRead),
            linesUp ? table.width() : Integer.MAX_VALUE);
    return new RecordSchema(
        table, typed, groupKeys, keyCount, amounts, ending, fields, widths, payload);
  }
}
