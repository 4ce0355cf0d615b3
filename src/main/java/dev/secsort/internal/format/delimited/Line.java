package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.format.InputFile;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A line at the top of a file, taken as it is, since nothing is yet known of its quotes.
 *
 * @param start the file, from this line on
 * @param next the file, from the next line on
 */
@SuppressWarnings("ArrayRecordComponent")
record Line(InputFile start, InputFile next, byte[] bytes) {
  private static final int FIRST_READ = 4 << 10;

  /** The first line that passes a test, blank or not. */
  static @Nullable Line find(InputFile file, boolean crEndsLines, Predicate<Line> test) {
    Dialect whole = new Dialect(Dialect.NONE, false).withCrEndingLines(crEndsLines);
    RowScanner scanner = new RowScanner(whole, 0, FIRST_READ);
    return file.<Optional<Line>>read(
            content -> {
              scanner.start(content, file.dataStart(), file.firstLine());
              InputFile start = file;
              while (scanner.next()) {
                InputFile next = file.startingAt(scanner.nextOffset(), scanner.nextLine());
                Line line = new Line(start, next, scanner.rows().whole().toArray(0));
                if (test.test(line)) {
                  return Optional.of(line);
                }
                start = next;
              }
              return Optional.empty();
            })
        .orElse(null);
  }

  /** Visits the lines from one place in a file up to another. */
  static void forEach(InputFile from, InputFile to, boolean crEndsLines, Consumer<Line> visitor) {
    if (from.dataStart() < to.dataStart()) {
      find(
          from,
          crEndsLines,
          line -> {
            visitor.accept(line);
            return line.next.dataStart() >= to.dataStart();
          });
    }
  }

  long number() {
    return start.firstLine();
  }

  String text() {
    return new String(bytes, UTF_8);
  }

  boolean isBlank() {
    return text().isBlank();
  }

  /** Its fields; or one, if it cannot be read alone. */
  HeadRow cut(Dialect dialect) {
    return HeadRow.parse(this, bytes, dialect);
  }
}
