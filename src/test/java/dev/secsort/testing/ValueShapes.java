package dev.secsort.testing;

import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded values of each key type, shaped to meet ties, shared prefixes and edge cases. */
public final class ValueShapes {
  public static final List<String> TYPES = List.of("text", "number", "time", "natural", "nocase");

  private static final List<String> PIECES =
      List.of(
          "a", "b", "B", "z", "é", "É", "ß", "ss", "中", "😀", "\uFF5E", "\0", "\1", "-", " ", "7",
          "0");
  private static final List<String> AWKWARD = List.of(",", "\"", "\n", "\r\n", "\nx,1,2\n", "\"\"");

  private ValueShapes() {}

  /**
   * {@code awkward} text holds delimiters, quotes and line breaks. A {@code plain} column has
   * hardly any such text, nulls or odd spellings.
   */
  public static Supplier<String> column(
      Random random, String type, boolean awkward, boolean plain) {
    String prefix = "k" + "p".repeat(pick(random, List.of(0, 0, 0, 6, 30, 70, 300)));
    Supplier<String> fresh =
        () ->
            switch (type) {
              case "number" ->
                  random.nextInt(30) == 0 ? pick(random, List.of("", "NA", "\\N")) : number(random);
              case "time" ->
                  random.nextInt(30) == 0 ? pick(random, List.of("", "null")) : time(random);
              default -> random.nextInt(30) == 0 ? "" : prefix + text(random, awkward);
            };
    String dropped = pick(random, List.of("", "-")); // A group's key gives back only an id.
    Supplier<String> usual =
        () ->
            type.equals("number")
                ? integer(random).replace(dropped, "")
                : prefix + Long.toString(random.nextLong() >>> random.nextInt(64), 36);
    List<String> pool =
        Stream.generate(plain ? usual : fresh)
            .limit(pick(random, List.of(1, 2, 5, 40, 2000)))
            .toList();
    double hot = pick(random, List.of(0.0, 0.0, 0.9));
    return () -> {
      if (plain && random.nextInt(400) == 0) {
        return fresh.get();
      }
      return random.nextDouble() < hot ? pool.get(0) : pick(random, pool);
    };
  }

  public static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  public static String text(Random random, boolean awkward) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(7); left > 0; left--) {
      text.append(pick(random, awkward && random.nextInt(5) == 0 ? AWKWARD : PIECES));
    }
    return text.toString();
  }

  /** Of 1 to 15 digits, often with zeros at the end, and never zero. */
  public static String integer(Random random) {
    StringBuilder digits = new StringBuilder().append(random.nextInt(1, 10));
    for (int left = random.nextInt(15); left > 0; left--) {
      digits.append(random.nextBoolean() ? 0 : random.nextInt(10));
    }
    return (random.nextInt(8) == 0 ? "-" : "") + digits;
  }

  public static String number(Random random) {
    String digits =
        new BigInteger(pick(random, List.of(2, 4, 10, 31, 49, 53, 200)), random).toString();
    String plain = random.nextInt(8) == 0 ? digits + "00" : digits;
    String sign = pick(random, List.of("", "", "", "", "-", "-", "+"));
    return switch (random.nextInt(12)) {
      case 0 -> sign + "00" + plain;
      case 1 -> sign + plain + "." + random.nextInt(100);
      case 2 -> sign + plain + ".0";
      case 3 -> sign + plain + "e" + pick(random, List.of(0, 1, 2, -1, -45, 90, 400));
      case 4 -> sign + "0.0" + plain;
      case 5 -> " " + sign + plain + " ";
      default -> sign + plain;
    };
  }

  /** As {@code du -h} writes them, but with signs, zeros and numbers past the next unit. */
  public static String size(Random random) {
    return pick(random, List.of("", "", "", "-"))
        + random.nextInt(pick(random, List.of(2, 20, 3000)))
        + pick(random, List.of("", "", ".0", ".5", ".25"))
        + pick(random, List.of("", "k", "K", "M", "G", "T", "P", "E", "Z", "Y"));
  }

  public static String time(Random random) {
    long span = pick(random, List.of(5L, 200_000L, 30_000_000_000L));
    LocalDateTime time =
        LocalDateTime.ofEpochSecond(
            951_782_400L + random.nextLong(-span, span),
            pick(random, List.of(0, 0, 5_000_000, 1)),
            ZoneOffset.UTC);
    return switch (random.nextInt(5)) {
      case 0 -> time.toLocalDate().toString();
      case 1 -> time.toString();
      case 2 -> time.toString().replace('T', ' ');
      case 3 -> time + "Z";
      default ->
          OffsetDateTime.of(time, ZoneOffset.ofTotalSeconds(1800 * random.nextInt(-20, 20)))
              .toString();
    };
  }
}
