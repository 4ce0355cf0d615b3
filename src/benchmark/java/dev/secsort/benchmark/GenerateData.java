package dev.secsort.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Writes seeded input for benchmarks and scale tests: {@code SHAPE ROWS SEED FILE}. */
public final class GenerateData {
  private static final int VOCABULARY = 1_000_000;
  private static final int USERS = 200_000;
  private static final int USERS_AN_HOUR = 200;

  /** A prime, so that multiplying by it permutes the numbers below any smaller count. */
  private static final long SCRAMBLE = 2_147_483_647L;

  private static final int SYMBOLS = 5000;
  private static final long YEAR_2024 = 1_704_067_200L;
  private static final int SECONDS_A_YEAR = 365 * 24 * 3600;
  private static final String[] ACTIONS = {"view", "click", "add_to_cart", "purchase", "refund"};

  private final SplittableRandom random;
  private final String[] words = new String[VOCABULARY];
  private long row;

  private GenerateData(long seed) {
    random = new SplittableRandom(seed);
    for (int i = 0; i < words.length; i++) {
      words[i] = letters(random.nextInt(4, 13));
    }
  }

  public static void main(String[] args) throws IOException {
    new GenerateData(Long.parseLong(args[2]))
        .write(args[0], Long.parseLong(args[1]), Path.of(args[3]));
  }

  private void write(String shape, long rows, Path file) throws IOException {
    Consumer<StringBuilder> line = lineOf(shape);
    try (Writer out = Files.newBufferedWriter(file, UTF_8)) {
      StringBuilder text = new StringBuilder(headerOf(shape));
      for (row = 0; row < rows; row++) {
        line.accept(text);
        text.append('\n');
        if (text.length() > 1 << 16) {
          out.append(text);
          text.setLength(0);
        }
      }
      out.append(text);
    }
  }

  private static String headerOf(String shape) {
    return switch (shape) {
      case "events" -> "customer,time,action,amount\n";
      case "clicks", "hot-clicks" -> "user,time,page,amount\n";
      case "trades" -> "symbol,time,price,size\n";
      case "quotes" -> "symbol,time,bid,ask\n";
      case "quoted" -> "\"name\",\"score\",\"note\"\n";
      default -> "";
    };
  }

  private Consumer<StringBuilder> lineOf(String shape) {
    return switch (shape) {
      case "months" -> this::month;
      case "pairs" -> text -> pair(text, word());
      case "hot" -> text -> pair(text, random.nextInt(10) == 0 ? word() : words[0]);
      case "distinct" -> text -> pair(text, letters(2) + Long.toString(row, 36));
      case "ties" -> text -> text.append("same\t1\t").append(row);
      case "visits" -> text -> visit(text, word());
      case "shops" -> text -> visit(text, words[random.nextInt(10)]);
      case "events" -> this::event;
      case "clicks" -> text -> click(text, 0);
      case "hot-clicks" -> text -> click(text, 0.9);
      case "trades" -> text -> tick(text).append(1 + random.nextInt(1000));
      case "quotes" -> text -> decimal(tick(text), 500);
      case "prefix" -> this::address;
      case "quoted" -> this::quoted;
      case "files" -> this::fileName;
      case "wide" -> this::wide;
      default -> throw new IllegalArgumentException("no such shape: " + shape);
    };
  }

  private void month(StringBuilder text) {
    text.append(random.nextInt(1950, 2026)).append('\t');
    twoDigits(text, random.nextInt(1, 13)).append('\t').append(random.nextInt(100_000));
  }

  private void pair(StringBuilder text, String key) {
    text.append(key).append('\t').append(random.nextInt());
  }

  private void visit(StringBuilder text, String key) {
    text.append(key)
        .append('\t')
        .append(random.nextInt(Integer.MAX_VALUE))
        .append('\t')
        .append(word());
  }

  /** Customer ids are log-uniform, so the busiest customer has about 5% of the events. */
  private void event(StringBuilder text) {
    text.append(((long) Math.pow(VOCABULARY, random.nextDouble())) * 7919 % 10_000_019).append(',');
    text.append(Instant.ofEpochSecond(YEAR_2024 + random.nextInt(SECONDS_A_YEAR))).append(',');
    text.append(ACTIONS[random.nextInt(ACTIONS.length)]).append(',');
    decimal(text, 500);
  }

  /**
   * Each second of the year has at most one click, in scrambled order, and each hour has a few
   * users. So users click in bursts, and no two rows tie.
   */
  private void click(StringBuilder text, double shareOfOneUser) {
    long second = row * SCRAMBLE % SECONDS_A_YEAR;
    long user = (second / 3600 * USERS_AN_HOUR + random.nextInt(USERS_AN_HOUR)) * SCRAMBLE % USERS;
    text.append(words[random.nextDouble() < shareOfOneUser ? 0 : (int) user]).append(',');
    text.append(Instant.ofEpochSecond(YEAR_2024 + second)).append(",/");
    text.append(ACTIONS[random.nextInt(ACTIONS.length)])
        .append('/')
        .append(random.nextInt(1000))
        .append(',');
    decimal(text, 500);
  }

  /** Times are in microseconds within a day. They end in the row's number, so none repeats. */
  private StringBuilder tick(StringBuilder text) {
    text.append("S")
        .append(Integer.toString(random.nextInt(SYMBOLS), 36).toUpperCase(Locale.ROOT))
        .append(',');
    text.append(YEAR_2024 * 1_000_000 + random.nextInt(864) * 100_000_000L + row).append(',');
    decimal(text, 500);
    return text.append(',');
  }

  private void address(StringBuilder text) {
    text.append("https://shop.example.com/catalog/products/").append(word()).append('\t');
    decimal(text, 100_000);
  }

  private void quoted(StringBuilder text) {
    text.append('"').append(word()).append("\",\"").append(random.nextInt(1_000_000));
    text.append("\",\"").append(word()).append(random.nextInt(20) == 0 ? " \"\"new\"\", " : ", ");
    text.append(word()).append('"');
  }

  private void fileName(StringBuilder text) {
    text.append(random.nextBoolean() ? "Scan" : "scan").append(random.nextInt(100_000));
    text.append("_page").append(random.nextInt(30)).append('\t').append(random.nextInt());
  }

  private void wide(StringBuilder text) {
    pair(text, word());
    for (int column = 0; column < 100; column++) {
      text.append('\t').append(word());
    }
  }

  private void decimal(StringBuilder text, int bound) {
    twoDigits(text.append(random.nextInt(bound)).append('.'), random.nextInt(100));
  }

  private static StringBuilder twoDigits(StringBuilder text, int value) {
    return text.append(value / 10).append(value % 10);
  }

  private String word() {
    return words[random.nextInt(words.length)];
  }

  private String letters(int length) {
    char[] letters = new char[length];
    for (int i = 0; i < length; i++) {
      letters[i] = (char) ('a' + random.nextInt(26));
    }
    return new String(letters);
  }
}
