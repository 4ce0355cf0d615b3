package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.SliceWriter;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.format.OutputColumn;
import dev.secsort.internal.format.OutputShape;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The text of a line, or of a list's item: cells, with fixed text around them. */
final class LineFormat implements Serializable {
  private static final long serialVersionUID = 1;

  /** Where a cell's text comes from. */
  enum Source {
    WHOLE_ROW,

    /** What a ragged row holds after {@code index} fields, with the delimiter before it. */
    SURPLUS,

    /** An input field, with its quoting. */
    FIELD,

    /** What an input field stands for. */
    VALUE,

    /** A computed text, in quotes if it needs them to be a field. */
    COMPUTED_FIELD,
    COMPUTED_VALUE
  }

  /** {@code index} counts input fields, or else computed ones. */
  record Cell(Source source, int index, String name) implements Serializable {
    boolean isComputed() {
      return source == Source.COMPUTED_FIELD || source == Source.COMPUTED_VALUE;
    }

    /** For a cell that is not computed. */
    Slices in(Rows rows) {
      return switch (source) {
        case WHOLE_ROW -> rows.whole();
        case SURPLUS -> rows.past(index);
        case FIELD -> rows.raw(index);
        default -> rows.values(index);
      };
    }
  }

  final Cell[] cells;

  /** The text before each cell, and after the last. */
  final byte[][] literals;

  private LineFormat(List<Cell> cells, List<byte[]> literals) {
    this.cells = cells.toArray(new Cell[0]);
    this.literals = literals.toArray(new byte[0][]);
  }

  /** These columns as fields, perhaps after the whole row. */
  static LineFormat ofFields(boolean wholeRow, List<OutputColumn> columns, Dialect dialect) {
    List<Cell> cells = new ArrayList<>();
    if (wholeRow) {
      cells.add(new Cell(Source.WHOLE_ROW, 0, ""));
    }
    columns.forEach(column -> cells.add(cellOf(column, Source.FIELD, Source.COMPUTED_FIELD)));
    List<byte[]> literals = new ArrayList<>();
    for (int i = 0; i <= cells.size(); i++) {
      literals.add(i == 0 || i == cells.size() ? new byte[0] : dialect.joiner());
    }
    return new LineFormat(cells, literals);
  }

  /**
   * Moves a row's fields after so many to the end, so that added columns stay under their names.
   */
  LineFormat withSurplusLast(int fields) {
    List<Cell> moreCells = new ArrayList<>(List.of(cells));
    moreCells.add(new Cell(Source.SURPLUS, fields, ""));
    List<byte[]> moreLiterals = new ArrayList<>(List.of(literals));
    moreLiterals.add(new byte[0]);
    return new LineFormat(moreCells, moreLiterals);
  }

  static LineFormat ofTemplate(OutputShape.Filled template) {
    return new LineFormat(
        template.columns().stream()
            .map(column -> cellOf(column, Source.VALUE, Source.COMPUTED_VALUE))
            .toList(),
        template.literals().stream().map(literal -> literal.getBytes(UTF_8)).toList());
  }

  private static Cell cellOf(OutputColumn column, Source ifRead, Source ifComputed) {
    return column instanceof OutputColumn.Computed computed
        ? new Cell(ifComputed, computed.field(), computed.name())
        : new Cell(ifRead, ((OutputColumn.Read) column).index(), "");
  }

  /** Whether the text is one cell of this kind, and nothing else. */
  boolean isJust(Source source, int index) {
    return isOneCell() && cells[0].source() == source && cells[0].index() == index;
  }

  private boolean isOneCell() {
    return cells.length == 1 && literals[0].length + literals[1].length == 0;
  }

  /** Gives each row's text, which may be put in {@code space}. No cell may be computed. */
  Slices write(Rows rows, SliceWriter space) {
    if (isOneCell()) {
      return cells[0].in(rows);
    }
    Slices[] texts = new Slices[cells.length];
    for (int i = 0; i < cells.length; i++) {
      texts[i] = cells[i].in(rows);
    }
    ByteSink out = space.start();
    for (int row = 0; row < rows.count(); row++) {
      int start = out.size();
      for (int i = 0; i < texts.length; i++) {
        writeLiteral(literals[i], out);
        texts[i].copy(row, out);
      }
      writeLiteral(literals[texts.length], out);
      space.endRow(row, start);
    }
    return space.finish();
  }

  /** Writes the text with each cell's name. */
  void writeNames(HeaderText header, Dialect dialect, ByteSink out) {
    for (int i = 0; i < cells.length; i++) {
      writeLiteral(literals[i], out);
      if (cells[i].source() == Source.COMPUTED_FIELD) {
        dialect.writeField(cells[i].name(), out);
      } else if (cells[i].source() == Source.COMPUTED_VALUE) {
        out.write(cells[i].name().getBytes(UTF_8));
      } else if (cells[i].source() == Source.WHOLE_ROW) {
        out.write(header.line());
      } else if (cells[i].source() == Source.FIELD) {
        out.write(header.field(cells[i].index()));
      } else if (cells[i].source() == Source.VALUE) {
        out.write(header.value(cells[i].index()));
      }
    }
    writeLiteral(literals[cells.length], out);
  }

  static void writeLiteral(byte[] literal, ByteSink out) {
    if (literal.length == 1) {
      out.write(literal[0]);
    } else if (literal.length > 1) {
      out.write(literal);
    }
  }
}
