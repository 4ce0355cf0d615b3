package dev.secsort.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.bytes.ByteSink;
import java.io.Serializable;
import java.util.List;

/** Writes the text that one row gives to the output, without a line break. */
public interface RowFormat extends Serializable {
  void write(RowScanner row, ByteSink out);

  /** How many of a row's fields this needs. */
  int fieldsNeeded();

  /** The row itself, byte for byte. */
  final class Whole implements RowFormat {
    private static final long serialVersionUID = 1;

    @Override
    public void write(RowScanner row, ByteSink out) {
      row.selectRow();
      row.copySelection(out);
    }

    @Override
    public int fieldsNeeded() {
      return 0;
    }
  }

  /** Some fields with fixed text between them: a template, or a choice of columns. */
  final class Fields implements RowFormat {
    private static final long serialVersionUID = 1;

    private final byte[][] literals;
    private final int[] columns;
    private final boolean keepsQuoting;

    private Fields(Table table, List<Column> columns, boolean keepsQuoting) {
      this.columns = columns.stream().mapToInt(table::indexOf).toArray();
      this.literals = new byte[columns.size() + 1][];
      this.keepsQuoting = keepsQuoting;
    }

    public static Fields ofTemplate(Template template, Table table) {
      Fields fields = new Fields(table, template.columns(), false);
      for (int i = 0; i < fields.literals.length; i++) {
        fields.literals[i] = template.literals().get(i).getBytes(UTF_8);
      }
      return fields;
    }

    public static Fields ofColumns(List<Column> columns, Table table) {
      Fields fields = new Fields(table, columns, true);
      for (int i = 0; i < fields.literals.length; i++) {
        fields.literals[i] = i == 0 || i == columns.size() ? new byte[0] : table.dialect().joiner();
      }
      return fields;
    }

    @Override
    public void write(RowScanner row, ByteSink out) {
      for (int i = 0; i < columns.length; i++) {
        writeLiteral(literals[i], out);
        if (keepsQuoting) {
          row.selectRaw(columns[i]);
        } else {
          row.selectValue(columns[i]);
        }
        row.copySelection(out);
      }
      writeLiteral(literals[columns.length], out);
    }

    static void writeLiteral(byte[] literal, ByteSink out) {
      if (literal.length == 1) {
        out.write(literal[0]);
      } else if (literal.length > 1) {
        out.write(literal);
      }
    }

    @Override
    public int fieldsNeeded() {
      int needed = 0;
      for (int column : columns) {
        needed = Math.max(needed, column + 1);
      }
      return needed;
    }
  }
}
