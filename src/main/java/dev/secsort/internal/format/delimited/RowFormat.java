package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.Template;
import dev.secsort.internal.format.Column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.SliceWriter;
import dev.secsort.internal.bytes.Slices;
import java.io.Serializable;
import java.util.List;

/** The text that rows give to the output, without line breaks. */
public interface RowFormat extends Serializable {
  /** Gives each row's text, which may be put in {@code space}. */
  Slices write(Rows rows, SliceWriter space);

  /** How many of a row's fields this needs. */
  int fieldsNeeded();

  /** Whether the text is this column's value and nothing else. */
  default boolean isJust(int column) {
    return false;
  }

  /** The row itself, byte for byte. */
  final class Whole implements RowFormat {
    private static final long serialVersionUID = 1;

    @Override
    public Slices write(Rows rows, SliceWriter space) {
      return rows.whole();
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

    private Fields(DelimitedTable table, List<Column> columns, boolean keepsQuoting) {
      this.columns = columns.stream().mapToInt(table::indexOf).toArray();
      this.literals = new byte[columns.size() + 1][];
      this.keepsQuoting = keepsQuoting;
    }

    public static Fields ofTemplate(Template template, DelimitedTable table) {
      Fields fields = new Fields(table, template.columns(), false);
      for (int i = 0; i < fields.literals.length; i++) {
        fields.literals[i] = template.literals().get(i).getBytes(UTF_8);
      }
      return fields;
    }

    public static Fields ofColumns(List<Column> columns, DelimitedTable table) {
      Fields fields = new Fields(table, columns, true);
      for (int i = 0; i < fields.literals.length; i++) {
        fields.literals[i] = i == 0 || i == columns.size() ? new byte[0] : table.dialect().joiner();
      }
      return fields;
    }

    @Override
    public Slices write(Rows rows, SliceWriter space) {
      Slices[] fields = new Slices[columns.length];
      for (int i = 0; i < columns.length; i++) {
        fields[i] = keepsQuoting ? rows.raw(columns[i]) : rows.values(columns[i]);
      }
      if (isOneField()) {
        return fields[0];
      }
      ByteSink out = space.start();
      for (int row = 0; row < rows.count(); row++) {
        int start = out.size();
        for (int i = 0; i < fields.length; i++) {
          writeLiteral(literals[i], out);
          fields[i].copy(row, out);
        }
        writeLiteral(literals[fields.length], out);
        space.endRow(row, start);
      }
      return space.finish();
    }

    @Override
    public boolean isJust(int column) {
      return isOneField() && columns[0] == column && !keepsQuoting;
    }

    private boolean isOneField() {
      return columns.length == 1 && literals[0].length + literals[1].length == 0;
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
