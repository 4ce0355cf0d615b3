package dev.secsort.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * A seeded job of added columns, summaries or a join, with sizes so tiny that groups span many
 * partitions and pages, and the naive answer to it.
 *
 * <p>Rows have a group g, an order key t, a number v and a text s. A right side has g, t, w and s.
 */
public final class RandomComputation {
  private final Random random;
  private final boolean isJoin;
  private final boolean hasGroups;
  private final boolean hasOrder;
  private final boolean descending;
  private final boolean distinct;
  private final boolean summarizes;
  private final String timeType;
  private final String direction;
  private final String within;
  private final boolean inner;

  /** Positive for a head, and negative for a tail. */
  private final int limit;

  private final boolean ties;
  private final boolean nullsFirst;
  private final String shape;
  private final NaiveFunctions naive;
  private final Map<String, String> calls = new LinkedHashMap<>();
  private final List<Map<String, String>> left;
  private final List<Map<String, String>> right;
  private final JobOptions.Builder job = JobOptions.builder();

  public RandomComputation(long seed, Path folder) throws IOException {
    random = new Random(seed * 7919);
    isJoin = seed % 3 == 0;
    hasGroups = random.nextInt(6) > 0;
    hasOrder = !hasGroups || random.nextInt(5) > 0;
    descending = random.nextInt(3) == 0;
    distinct = random.nextInt(5) == 0;
    summarizes = random.nextInt(4) == 0;
    timeType = pick("number", "number", "time");
    direction = isJoin && hasOrder ? pick("backward", "forward", "nearest") : null;
    within = direction != null && random.nextBoolean() ? gap() : null;
    inner = isJoin && random.nextBoolean();
    limit = pick(0, 0, 0, 0, 1, 7, 1001, -1, -30);
    ties = limit != 0 && random.nextBoolean();
    nullsFirst = random.nextBoolean();
    shape = summarizes ? "summary" : pick("rows", "rows", "rows", "columns", "collect");
    naive =
        new NaiveFunctions(
            Map.of(
                "g", "text", "t", timeType, "v", "number", "s", "text", "w", "number", "s_right",
                "text"),
            hasOrder ? "t" : null);
    chooseCalls();
    left = rows(pick(1, 30, 400, 1200), "v");
    right = isJoin ? rightRows() : List.of();

    job.inputs(List.of(write(folder.resolve("left"), left, List.of("g", "t", "v", "s"))))
        .groupBy(hasGroups ? List.of("g") : List.of())
        .orderBy(
            hasOrder
                ? List.of(
                    "t"
                        + (descending ? ":desc" : "")
                        + (nullsFirst ? ":nulls-first" : ":nulls-last"))
                : List.of())
        .distinct(distinct)
        .head(limit > 0 ? Long.valueOf(limit) : null)
        .tail(limit < 0 ? Long.valueOf(-limit) : null)
        .ties(ties)
        .columns(shape.equals("columns") ? outputColumns() : List.of())
        .collect(
            shape.equals("collect")
                ? outputColumns().stream().collect(joining("}:{", "{", "}"))
                : null)
        .delimiter(",")
        .output(folder.resolve("out").toString());
    List<String> named =
        calls.entrySet().stream().map(call -> call.getKey() + "=" + call.getValue()).toList();
    job.add(summarizes ? List.of() : named).summarize(summarizes ? named : List.of());
    if (isJoin) {
      job.join(write(folder.resolve("right"), right, rightColumns()))
          .direction(direction)
          .within(within)
          .inner(inner);
    }
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String gap() {
    return timeType.equals("time") ? pick("0s", "500ms", "3s") : pick("0", "0.5", "3");
  }

  private void chooseCalls() {
    String number = isJoin ? pick("v", "w") : pick("v", "v", timeType.equals("number") ? "t" : "v");
    String any = isJoin ? pick("s", "w", "s_right") : pick("s", "v", "t");
    List<String> all =
        new ArrayList<>(
            List.of(
                "count()",
                "sum(N)",
                "mean(N)",
                "count(A)",
                "min(A)",
                "max(A)",
                "first(A)",
                "last(A)"));
    if (hasOrder) {
      all.add("count_distinct(t)");
    }
    if (hasOrder && timeType.equals("number")) {
      all.addAll(
          List.of("median(t)", "percentile(t," + pick("0", "10", "33.3", "99.99", "100") + ")"));
    }
    if (summarizes) {
      all.addAll(List.of("list(A)", "list(s)"));
    } else {
      int rows = pick(1, 2, 3, 50, 10_000);
      all.addAll(
          List.of(
              "row_number()",
              "rank()",
              "dense_rank()",
              "lag(A)",
              "lead(A)",
              "lag(s," + rows + ")",
              "lead(s," + rows + ")",
              "fill(A)",
              "diff(N)",
              "diff(t)",
              "running_sum(N)",
              "running_min(A)",
              "running_max(A)",
              "moving_mean(N," + rows + ")",
              "streak(A)",
              hasOrder ? "session(" + gap() + ")" : "streak(s)"));
    }
    Collections.shuffle(all, random);
    int count =
        isJoin && !summarizes && random.nextBoolean() ? 0 : pick(1, 3, all.size(), all.size());
    for (String call : all.subList(0, count)) {
      calls.put("f" + calls.size(), call.replace("N", number).replace("A", any));
    }
  }

  /** Few distinct values make ties, runs and repeats, and many make gaps. */
  private List<Map<String, String>> rows(int count, String number) {
    int groups = pick(1, 3, 40);
    double hot = pick(0.0, 0.9);
    int times = pick(1, 4, 60, 3000);
    List<String> numbers =
        pool(
            () ->
                random.nextInt(3) == 0
                    ? ValueShapes.number(random).strip().replace("e400", "")
                    : BigDecimal.valueOf(random.nextInt(-900, 900), random.nextInt(3)).toString());
    List<String> texts =
        pool(
            () ->
                "x"
                    + ValueShapes.text(random, true)
                    + "y".repeat(random.nextInt(20) == 0 ? 300 : 0));
    double nulls = pick(0.0, 0.05, 0.7);
    Function<String, String> orNull = value -> random.nextDouble() < nulls ? pick("", "NA") : value;
    List<Map<String, String>> rows = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      int halves = random.nextInt(times) - 5;
      String time =
          timeType.equals("time")
              ? Instant.ofEpochMilli(500L * halves).toString()
              : BigDecimal.valueOf(5L * halves, 1).setScale(pick(1, 1, 2)).toString();
      rows.add(
          Map.of(
              "g",
              random.nextInt(50) == 0
                  ? ""
                  : "k" + (random.nextDouble() < hot ? 1 : random.nextInt(groups)),
              "t",
              row == 0 ? time : orNull.apply(time),
              number,
              orNull.apply(ValueShapes.pick(random, numbers)),
              "s",
              row > 0 && random.nextDouble() < nulls ? "" : ValueShapes.pick(random, texts)));
    }
    return rows.stream().filter(row -> !String.join("", row.values()).isEmpty()).toList();
  }

  private List<String> pool(Supplier<String> fresh) {
    return Stream.generate(fresh).limit(pick(1, 2, 500)).toList();
  }

  private List<String> rightColumns() {
    return Stream.of(hasOrder ? "t" : "", "w", hasGroups ? "g" : "", "s")
        .filter(name -> !name.isEmpty())
        .toList();
  }

  /** A look-up's has one row for each group, and any number with a null key. */
  private List<Map<String, String>> rightRows() {
    Set<String> groups = new HashSet<>();
    return rows(pick(1, 5, 600), "w").stream()
        .filter(row -> hasOrder || row.get("g").isEmpty() || groups.add(row.get("g")))
        .filter(row -> rightColumns().stream().anyMatch(column -> !row.get(column).isEmpty()))
        .toList();
  }

  private static String write(Path file, List<Map<String, String>> rows, List<String> columns)
      throws IOException {
    String lines =
        rows.stream().map(row -> line(columns.stream().map(row::get))).collect(joining());
    return Files.writeString(file, line(columns.stream()) + lines).toString();
  }

  private static String field(String value) {
    return value.matches("(?s).*[,\"\r\n].*") ? NaiveFunctions.quoted(value) : value;
  }

  private static String line(Stream<String> values) {
    return values.map(RandomComputation::field).collect(joining(",", "", "\n"));
  }

  /** All of the input's are among them, so that what is written tells its rows apart. */
  private List<String> outputColumns() {
    List<String> columns = new ArrayList<>(List.of("g", "t", "v", "s"));
    columns.addAll(isJoin ? List.of("w", "s_right") : List.of());
    columns.addAll(calls.keySet());
    if (!shape.equals("rows")) {
      Collections.reverse(columns);
    }
    return columns;
  }

  /** In sorted order, and less repeats if those are dropped. */
  private List<List<Map<String, String>>> groupsOf(List<Map<String, String>> rows) {
    Comparator<String> times =
        descending ? Oracle.order(timeType).reversed() : Oracle.order(timeType);
    Comparator<Map<String, String>> order =
        Comparator.comparing(
            row -> !hasOrder || naive.isNull("t", row.get("t")) ? null : row.get("t"),
            nullsFirst ? Comparator.nullsFirst(times) : Comparator.nullsLast(times));
    Map<String, List<Map<String, String>>> groups = new TreeMap<>(naive.order("g"));
    (distinct ? rows.stream().distinct() : rows.stream())
        .sorted(order)
        .forEach(
            row ->
                groups
                    .computeIfAbsent(hasGroups ? row.get("g") : "", unused -> new ArrayList<>())
                    .add(row));
    return new ArrayList<>(groups.values());
  }

  private boolean hasNullKey(Map<String, String> row) {
    return (hasGroups && row.get("g").isEmpty()) || (hasOrder && naive.isNull("t", row.get("t")));
  }

  /** How far another row is after this one, in the order of the sort. */
  private BigDecimal distance(Map<String, String> row, Map<String, String> other) {
    BigDecimal later = naive.amount("t", other.get("t")).subtract(naive.amount("t", row.get("t")));
    return descending ? later.negate() : later;
  }

  private Optional<Map<String, String>> matchOf(
      Map<String, String> row, List<Map<String, String>> sortedRight) {
    List<Map<String, String>> candidates =
        sortedRight.stream()
            .filter(
                other ->
                    !hasNullKey(row)
                        && !hasNullKey(other)
                        && (!hasGroups || other.get("g").equals(row.get("g"))))
            .toList();
    if (!hasOrder) {
      return candidates.stream().findFirst();
    }
    Optional<Map<String, String>> backward =
        candidates.stream()
            .filter(other -> distance(row, other).signum() <= 0)
            .reduce((earlier, later) -> later);
    Optional<Map<String, String>> forward =
        candidates.stream().filter(other -> distance(row, other).signum() >= 0).findFirst();
    return Stream.concat(
            direction.equals("forward") ? Stream.empty() : backward.stream(),
            direction.equals("backward") ? Stream.empty() : forward.stream())
        .filter(
            other ->
                within == null
                    || distance(row, other).abs().compareTo(NaiveFunctions.gapOf(within)) <= 0)
        .sorted(Comparator.comparing(other -> distance(row, other).abs()))
        .findFirst();
  }

  private List<Map<String, String>> joined(
      List<Map<String, String>> group, List<Map<String, String>> sortedRight) {
    List<Map<String, String>> rows = new ArrayList<>();
    for (Map<String, String> row : group) {
      Optional<Map<String, String>> match = matchOf(row, sortedRight);
      if (match.isPresent() || !inner) {
        Map<String, String> both = new HashMap<>(row);
        both.put("w", match.map(other -> other.get("w")).orElse(""));
        both.put("s_right", match.map(other -> other.get("s")).orElse(""));
        rows.add(both);
      }
    }
    return rows;
  }

  private boolean isKept(List<Map<String, String>> group, int row) {
    int count = limit == 0 ? group.size() : Math.min(Math.abs(limit), group.size());
    int last = limit < 0 ? group.size() - count : count - 1;
    return (limit < 0 ? row >= last : row <= last)
        || (ties && naive.tie(group.get(row), group.get(last)));
  }

  private List<List<Map<String, String>>> expectedGroups() {
    List<Map<String, String>> sortedRight = groupsOf(right).stream().flatMap(List::stream).toList();
    List<List<Map<String, String>>> result = new ArrayList<>();
    for (List<Map<String, String>> sorted : groupsOf(left)) {
      List<Map<String, String>> group = isJoin ? joined(sorted, sortedRight) : sorted;
      List<Map<String, String>> kept = new ArrayList<>();
      for (int row :
          IntStream.range(0, group.size()).filter(each -> isKept(group, each)).toArray()) {
        Map<String, String> extended = new HashMap<>(group.get(row));
        calls.forEach(
            (name, call) -> extended.put(name, summarizes ? "" : naive.valueOf(call, group, row)));
        kept.add(extended);
      }
      if (!kept.isEmpty()) {
        result.add(kept);
      }
    }
    return result;
  }

  private String textOf(List<Map<String, String>> group) {
    String key = hasGroups ? group.get(0).get("g") + "," : "";
    if (summarizes) {
      return calls.values().stream()
          .map(
              call ->
                  call.startsWith("list")
                      ? NaiveFunctions.quoted(naive.valueOf(call, group, 0))
                      : field(naive.valueOf(call, group, 0)))
          .collect(joining(",", key, "\n"));
    } else if (shape.equals("collect")) {
      Stream<String> items =
          group.stream().map(row -> outputColumns().stream().map(row::get).collect(joining(":")));
      return key + NaiveFunctions.quoted(NaiveFunctions.list(items)) + "\n";
    }
    return group.stream()
        .map(row -> line(outputColumns().stream().map(row::get)))
        .collect(joining());
  }

  private String header() {
    String key = hasGroups ? "g," : "";
    return switch (shape) {
      case "summary" -> key + line(calls.keySet().stream());
      case "collect" -> key + String.join(":", outputColumns()) + "\n";
      default -> line(outputColumns().stream());
    };
  }

  /** Runs the job, and compares its output and its counts with the naive ones. */
  public void check(PipelineOptions runner, Path scratch) throws IOException {
    long size = 40L * (left.size() + right.size());
    Tuning tuning =
        new Tuning(
            1 + size / pick(1, 3, 8),
            1 + size / pick(1, 4, 30),
            pick(1L, 300L, Long.MAX_VALUE),
            pick(1 + size / 100, Long.MAX_VALUE),
            Long.MAX_VALUE);
    JobOptions options = job.tempDir(scratch.toString()).build();
    List<List<Map<String, String>>> groups = expectedGroups();

    SortSummary summary = Pipelines.run(options, tuning, runner);

    assertThat(new String(Files.readAllBytes(Path.of(options.output())), UTF_8))
        .as("%s, with %s", options, tuning)
        .isEqualTo(header() + groups.stream().map(this::textOf).collect(joining()));
    long written = groups.stream().mapToLong(List::size).sum();
    assertThat(List.of(summary.rowsWritten(), summary.groups(), summary.largestGroup()))
        .containsExactly(
            written, (long) groups.size(), groups.stream().mapToLong(List::size).max().orElse(0));
    assertThat(summary.rowsRead()).isEqualTo(written + summary.rowsDropped());
    assertThat(summary.rowsRead() + summary.rightRows()).isEqualTo(left.size() + right.size());
  }
}
