package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.storage.Content;
import dev.secsort.testing.ValueShapes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The byte scanner against FastCSV, with the text cut into splits of every small size. */
class RowScannerTest {
  private record Scanned(long line, List<String> fields) {}

  private static final int FIELDS = 3;

  static LongStream seeds() {
    return LongStream.range(0, 150);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithFastCsvAtAnySplitSize(long seed) throws Exception {
    Random random = new Random(seed * 7919);
    char delimiter = ValueShapes.pick(random, List.of(',', ',', ';', '¦'));
    String text = generate(random, delimiter);
    List<Scanned> expected = new ArrayList<>();
    try (CsvReader<CsvRecord> csv =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .skipEmptyLines(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .ofCsvRecord(text)) {
      csv.forEach(row -> expected.add(new Scanned(row.getStartingLineNumber(), row.getFields())));
    }

    for (int splitBytes : List.of(1, 2, 3, 7, 31, 1 << 20)) {
      Dialect dialect = new Dialect(String.valueOf(delimiter), true).withCrEndingLines(true);
      assertThat(scan(text, dialect, splitBytes, random.nextInt(1, 200)))
          .as("splits of %d", splitBytes)
          .isEqualTo(expected);
    }
  }

  private static String generate(Random random, char delimiter) {
    StringBuilder text = new StringBuilder();
    for (int row = random.nextInt(40); row > 0; row--) {
      StringJoiner line = new StringJoiner(String.valueOf(delimiter));
      for (int field = random.nextInt(FIELDS); field < FIELDS; field++) {
        String value =
            ValueShapes.text(random, true).replace(',', delimiter)
                + "x".repeat(random.nextInt(9) / 8 * 70);
        boolean mustQuote =
            value.isEmpty()
                || value.stripLeading().startsWith("\"")
                || value.matches("(?s).*[\r\n" + delimiter + "].*");
        line.add(
            mustQuote || random.nextInt(3) == 0 ? '"' + value.replace("\"", "\"\"") + '"' : value);
      }
      text.append(line)
          .append(
              ValueShapes.pick(random, row > 1 ? List.of("\n", "\r\n", "\r") : List.of("\n", "")));
    }
    return text.toString();
  }

  private static List<Scanned> scan(String text, Dialect dialect, int splitBytes, int readBytes)
      throws IOException, BadRowException {
    byte[] bytes = text.getBytes(UTF_8);
    Content content = Content.of(bytes);
    RowScanner scanner = new RowScanner(dialect, FIELDS, readBytes);
    List<Scanned> found = new ArrayList<>();
    KnownLines shared = new KnownLines();
    long firstLine = 1;
    for (int start = 0; start < bytes.length; start += splitBytes) {
      if (start == 0) {
        scanner.start(content, 0, 0);
      } else {
        new RowFinder(content, dialect, 0, start % 2 == 0 ? shared : new KnownLines())
            .start(scanner, start, RowFinder.EXACT);
      }
      while (scanner.nextBatch((long) start + splitBytes)) {
        for (int row = 0; row < scanner.rows().count(); row++) {
          found.add(
              new Scanned(firstLine + scanner.rows().line(row), fieldsOf(scanner.rows(), row)));
        }
      }
      firstLine += scanner.nextLine();
    }
    return found;
  }

  private static List<String> fieldsOf(Rows rows, int row) {
    rows.padTo(FIELDS);
    return IntStream.range(0, rows.width(row))
        .mapToObj(rows::values)
        .map(values -> new String(values.bytes(), values.from(row), values.length(row), UTF_8))
        .toList();
  }

  @Test
  void runsOfBlanksSeparateFields() throws Exception {
    assertThat(scan("  a \t b  \n\"c d\"  e\nf\n", new Dialect(Dialect.WHITESPACE, true), 4, 5))
        .containsExactly(
            new Scanned(1, List.of("a", "b")),
            new Scanned(2, List.of("c d", "e")),
            new Scanned(3, List.of("f")));
  }

  /** Any text that can be read from its start, however odd its quotes, reads the same in splits. */
  @ParameterizedTest
  @MethodSource("seeds")
  void splitsAgreeWithOnePassOverOddQuoting(long seed) throws Exception {
    Random random = new Random(seed * 7919);
    String delimiter = ValueShapes.pick(random, List.of(Dialect.WHITESPACE, ",", "::"));
    Dialect dialect =
        new Dialect(
            delimiter,
            '"',
            random.nextBoolean() ? '\\' : Dialect.OFF,
            random.nextBoolean(),
            random.nextBoolean() ? "#" : "",
            false);
    List<String> marks =
        List.of(
            "\"",
            "\"",
            "\"",
            "\n",
            "\n#",
            "\r",
            "x",
            " ",
            "\\",
            "\uFEFF",
            delimiter.substring(0, 1),
            delimiter);
    for (int valid = 0; valid < 20; ) {
      String text =
          Stream.generate(() -> ValueShapes.pick(random, marks)).limit(24).collect(joining());
      List<Long> expected;
      try {
        expected = rowEnds(text, dialect, 1 << 20);
      } catch (BadRowException unclosed) {
        continue;
      }
      valid++;
      assertThat(rowEnds(text, dialect, 1))
          .as("%s in %s", Messages.escape(text), dialect)
          .isEqualTo(expected);
    }
  }

  private static List<Long> rowEnds(String text, Dialect dialect, int splitBytes)
      throws IOException, BadRowException {
    byte[] bytes = text.getBytes(UTF_8);
    Content content = Content.of(bytes);
    RowScanner scanner = new RowScanner(dialect, FIELDS, 8);
    List<Long> ends = new ArrayList<>();
    scanner.start(content, 0, 0);
    for (int start = 0; start < bytes.length; start += splitBytes) {
      if (start > 0) {
        new RowFinder(content, dialect, 0, new KnownLines()).start(scanner, start, RowFinder.EXACT);
      }
      while (scanner.nextOffset() < start + splitBytes && scanner.next()) {
        ends.add(scanner.nextOffset());
      }
    }
    return ends;
  }
}
