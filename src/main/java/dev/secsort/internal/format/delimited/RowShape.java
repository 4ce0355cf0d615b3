package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.order.FormatMask;
import dev.secsort.internal.order.Spellings;
import dev.secsort.internal.order.ValueSurvey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a table's rows are like: their width, and which columns hold numbers or times. */
final class RowShape {
  private final List<HeadRow> rows;
  private final ValueSurvey survey;
  private final int width;
  private final int filledWidth;
  private @Nullable List<Integer> typedColumns;

  RowShape(List<HeadRow> rows, Spellings spellings) {
    this.rows = rows;
    survey = new ValueSurvey(spellings);
    width = commonest(rows, HeadRow::width);
    filledWidth = commonest(rows, HeadRow::filledWidth);
  }

  static int commonest(List<HeadRow> rows, ToIntFunction<HeadRow> measure) {
    Map<Integer, Integer> counts = new HashMap<>();
    int best = 0;
    for (HeadRow row : rows) {
      int value = measure.applyAsInt(row);
      if (counts.merge(value, 1, Integer::sum) >= counts.getOrDefault(best, 0)) {
        best = value;
      }
    }
    return best;
  }

  /** Whether a line has as many fields as most rows, with or without empty ones at its end. */
  boolean hasWidthOf(HeadRow line) {
    return line.width() == width || (line.filledWidth() == filledWidth && filledWidth > 1);
  }

  /** Whether a line is shaped like the rows: as wide, with no text above numbers or times. */
  boolean fits(HeadRow line) {
    return hasWidthOf(line) && textAboveTypes(line) == null;
  }

  /** Whether a line has numbers or times where the rows do, and no text there. */
  boolean readsAsData(HeadRow line) {
    return textAboveTypes(line) == null
        && typedColumns().stream().anyMatch(column -> FormatMask.isTyped(formatsOf(line, column)));
  }

  /** The line's first text in a column of numbers or times. */
  @Nullable String textAboveTypes(HeadRow line) {
    for (int column : typedColumns()) {
      if (formatsOf(line, column) == FormatMask.NONE) {
        return line.fields().get(column);
      }
    }
    return null;
  }

  boolean hasTypedColumns() {
    return !typedColumns().isEmpty();
  }

  boolean holdsNumberOrTime(HeadRow line) {
    return IntStream.range(0, line.width())
        .anyMatch(column -> FormatMask.isTyped(formatsOf(line, column)));
  }

  /** The columns in which over three quarters of the values are numbers or times. */
  private List<Integer> typedColumns() {
    if (typedColumns == null) {
      typedColumns = new ArrayList<>();
      int widest = rows.stream().mapToInt(HeadRow::width).max().orElse(0);
      for (int column = 0; column < widest; column++) {
        int balance = 0;
        for (HeadRow row : rows) {
          int mask = formatsOf(row, column);
          balance += FormatMask.isTyped(mask) ? 1 : mask == FormatMask.NONE ? -3 : 0;
        }
        if (balance > 0) {
          typedColumns.add(column);
        }
      }
    }
    return typedColumns;
  }

  private int formatsOf(HeadRow row, int column) {
    if (column >= row.width()) {
      return FormatMask.NULL;
    }
    ByteSink value = ByteSink.of(row.fields().get(column).getBytes(UTF_8));
    return survey.formatsOf(value.bytes(), 0, value.size());
  }
}
