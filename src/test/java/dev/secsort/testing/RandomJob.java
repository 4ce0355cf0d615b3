package dev.secsort.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * A seeded file job with tiny sizes, its input files, and what the {@link Oracle} expects of it.
 */
public final class RandomJob {

  private final Random random;

  /**
   * A group and a value or two, nearly all plainly written, so that records can be in shorthand.
   */
  private final boolean narrow;

  private final int columnCount;
  private final boolean csv;
  private final String delimiter;
  private final boolean header;
  private final List<String> types = new ArrayList<>();
  private final List<Oracle.Key> groupBy;
  private final List<Oracle.Key> orderBy;
  private final String shape;
  private final JobOptions.Builder job = JobOptions.builder();
  private final List<Oracle.Row> rows = new ArrayList<>();
  private final List<List<Oracle.Row>> groups;

  /** If bad rows are strewn among the others, where they are to go. */
  private final Path rejectsFile;

  /** The file and line of each, and the row. */
  private final List<List<String>> badRows = new ArrayList<>();

  public RandomJob(long seed, Path folder) throws IOException {
    random = new Random(seed * 7919);
    csv = random.nextBoolean();
    delimiter = csv ? "," : "\t";
    header = random.nextBoolean();
    narrow = seed % 3 == 1;
    columnCount = narrow ? pick(List.of(2, 2, 2, 3)) : 4;
    for (int column = 0; column < columnCount; column++) {
      types.add(pick(narrow ? List.of("text", "number") : ValueShapes.TYPES));
    }
    groupBy = keys(0, narrow ? 1 : pick(List.of(0, 1, 1, 1, 2)));
    orderBy =
        keys(
            groupBy.size(),
            narrow ? pick(List.of(0, 1, 1, 1)) : random.nextInt(groupBy.isEmpty() ? 1 : 0, 3));
    shape =
        pick(
            narrow
                ? List.of("rows", "collect")
                : List.of("rows", "rows", "collect", "collect", "columns", "template"));
    boolean distinct = random.nextInt(4) == 0;
    int limit = pick(List.of(0, 0, 0, 0, 1, 3, 1001, -1, -4, -1001));
    // A row of one field is bad only where a later column is needed.
    boolean rejects = seed % 5 == 2 && groupBy.size() + orderBy.size() > 1;
    rejectsFile = rejects ? folder.resolve("rejects") : null;
    job.rejects(rejects ? rejectsFile.toString() : null);
    writeInputs(folder);
    groups =
        Oracle.sort(
            rows,
            groupBy,
            orderBy,
            distinct,
            distinct && shape.equals("collect") && orderBy.isEmpty() && limit == 0,
            limit);

    job.groupBy(groupBy.stream().map(Oracle.Key::spec).toList())
        .orderBy(orderBy.stream().map(Oracle.Key::spec).toList())
        .delimiter(delimiter)
        .header(header)
        .distinct(distinct)
        .head(limit > 0 ? Long.valueOf(limit) : null)
        .tail(limit < 0 ? Long.valueOf(-limit) : null)
        .collect(shape.equals("collect") ? String.valueOf(columnCount) : null)
        .columns(shape.equals("columns") ? List.of("3,1") : List.of())
        .template(shape.equals("template") ? "<{2}|{4}>" : null);
  }

  private <T> T pick(List<T> choices) {
    return ValueShapes.pick(random, choices);
  }

  private List<Oracle.Key> keys(int first, int count) {
    List<Oracle.Key> keys = new ArrayList<>();
    for (int column = first; column < first + count; column++) {
      String type = types.get(column);
      boolean stated = type.equals("natural") || type.equals("nocase") || random.nextBoolean();
      Boolean nullsFirst = random.nextInt(3) == 0 ? random.nextBoolean() : null;
      keys.add(new Oracle.Key(column, type, stated, random.nextInt(3) == 0, nullsFirst));
    }
    return keys;
  }

  private Tuning tuning() {
    long size = 1 + rows.stream().mapToLong(row -> String.join(",", row.fields()).length()).sum();
    return new Tuning(
        1 + size / pick(List.of(1, 3, 12)),
        1 + size / pick(List.of(1, 4, 40)),
        pick(List.of(1L, 200L, Long.MAX_VALUE)),
        pick(List.of(1 + size / 30, Long.MAX_VALUE)),
        1 + size / 4);
  }

  private void writeInputs(Path folder) throws IOException {
    List<Supplier<String>> columns =
        types.stream().map(type -> ValueShapes.column(random, type, csv, narrow)).toList();
    List<String> inputs = new ArrayList<>();
    for (int file = random.nextInt(3); file >= 0; file--) {
      String lineBreak = pick(List.of("\n", "\n", "\r\n", "\r"));
      boolean endsInBreak = random.nextBoolean();
      StringJoiner text = new StringJoiner(lineBreak, "", endsInBreak ? lineBreak : "");
      Path path = folder.resolve("in-" + file + (random.nextInt(5) == 0 ? ".gz" : ""));
      if (header) {
        text.add(String.join(delimiter, names()));
      }
      for (int left = pick(List.of(1, 7, 300, 1500)); left > 0; left--) {
        List<String> fields = columns.stream().map(Supplier::get).toList();
        if (rejectsFile != null && left % 37 == 5) {
          int line = text.toString().split("\r\n|\r|\n", -1).length + (endsInBreak ? 0 : 1);
          badRows.add(List.of(path.toString(), String.valueOf(line), "short" + left));
          text.add("short" + left);
        }
        if (!String.join("", fields).isEmpty()) {
          text.add(addRow(fields) + (random.nextInt(50) == 0 ? lineBreak : ""));
        }
      }

      try (OutputStream out =
          path.toString().endsWith(".gz")
              ? new GZIPOutputStream(Files.newOutputStream(path))
              : Files.newOutputStream(path)) {
        out.write(text.toString().getBytes(UTF_8));
      }
      inputs.add(path.toString());
    }
    job.inputs(inputs);
  }

  private List<String> names() {
    return IntStream.rangeClosed(1, columnCount).mapToObj(column -> "c" + column).toList();
  }

  private String addRow(List<String> fields) {
    List<String> raw =
        fields.stream()
            .map(
                field ->
                    csv && random.nextInt(narrow ? 500 : 9) == 0 ? quoted(field) : asField(field))
            .toList();
    String line = String.join(delimiter, raw);
    String written =
        switch (shape) {
          case "rows" -> line;
          case "columns" -> raw.get(2) + delimiter + raw.get(0);
          case "template" -> "<" + fields.get(1) + "|" + fields.get(3) + ">";
          default -> fields.get(columnCount - 1);
        };
    rows.add(new Oracle.Row(fields, written));
    return line;
  }

  private static String quoted(String value) {
    return '"' + value.replace("\"", "\"\"") + '"';
  }

  private String asField(String value) {
    return csv && value.matches("(?s).*[,\"\r\n].*") ? quoted(value) : value;
  }

  public JobOptions.Builder options() {
    return job;
  }

  public String expectedHeader() {
    List<String> names =
        switch (shape) {
          case "rows" -> names();
          case "columns" -> List.of("c3", "c1");
          default ->
              Stream.concat(
                      groupBy.stream().map(key -> "c" + (key.column() + 1)),
                      Stream.of("c" + columnCount))
                  .toList();
        };
    return header && !shape.equals("template") ? String.join(delimiter, names) + "\n" : "";
  }

  /** The output's text for each group. */
  public List<String> expectedGroups() {
    return groups.stream()
        .map(
            group ->
                shape.equals("collect")
                    ? collected(group)
                    : group.stream().map(row -> row.written() + "\n").collect(joining()))
        .toList();
  }

  private String collected(List<Oracle.Row> group) {
    String keys =
        groupBy.stream()
            .map(key -> asField(group.get(0).fields().get(key.column())) + delimiter)
            .collect(joining());
    String list =
        group.stream()
            .map(Oracle.Row::written)
            .map(item -> item.matches("(?s).*[,\"].*") ? quoted(item) : item)
            .collect(joining(","));
    return keys + (csv ? quoted(list) : list) + "\n";
  }

  public String expected() {
    return expectedHeader() + String.join("", expectedGroups());
  }

  public void runAndCheckCounts(PipelineOptions options) throws IOException {
    SortSummary summary = Pipelines.run(job.build(), tuning(), options);
    long written = groups.stream().mapToLong(List::size).sum();
    long largest = groups.stream().mapToLong(List::size).max().orElse(0);
    assertThat(summary)
        .isEqualTo(
            new SortSummary(
                rows.size() + badRows.size(),
                written,
                badRows.size(),
                rows.size() - written,
                groups.size(),
                largest,
                summary.bytesSpilled(),
                0,
                0));
    if (rejectsFile != null) {
      try (CsvReader<CsvRecord> rejects = CsvReader.builder().ofCsvRecord(rejectsFile)) {
        assertThat(
                rejects.stream()
                    .skip(1)
                    .map(row -> List.of(row.getField(0), row.getField(1), row.getField(3))))
            .containsExactlyElementsOf(badRows);
      }
    }
  }
}
