package dev.secsort.internal.order;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.ibm.icu.text.Collator;
import com.ibm.icu.util.ULocale;
import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.sort.Batch;
import dev.secsort.internal.sort.BatchBuilder;
import dev.secsort.internal.sort.Records;
import dev.secsort.testing.Oracle;
import dev.secsort.testing.ValueShapes;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyEncoderTest {
  private static final Spellings UNSTATED = Spellings.UNSTATED;

  private final BatchBuilder records = new BatchBuilder();
  private final int[] masks = new int[Slices.MOST_ROWS];

  /** Makes the value the group of a record, and says whether it can be decoded. */
  private boolean encode(KeyEncoder encoder, String value) {
    ByteSink bytes = ByteSink.of(value.getBytes(UTF_8));
    Slices values = new Slices(bytes.bytes(), new long[] {Slices.span(0, bytes.size())}, 0);
    records.start(1);
    boolean isDecodable = encoder.append(values, records, masks);
    records.endGroup();
    records.endKey();
    records.endPayload();
    return isDecodable;
  }

  private byte[] keyOf(KeyEncoder encoder, ValueFormat format, String value) {
    encode(encoder, value);
    assertThat(format.accepts(masks[0])).as("'%s' as %s", value, format).isTrue();
    Batch batch = records.batch(0, 1, 0);
    int record = batch.records()[0];
    return Arrays.copyOfRange(
        batch.bytes(),
        Records.keyStart(batch.bytes(), record),
        Records.payloadStart(batch.bytes(), record));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anIsoTimeHasTheKeyOfItsInstantHoweverItEnds(boolean descending) {
    ValueFormat format = ValueFormat.YEAR_FIRST;
    KeyEncoder encoder =
        KeyEncoder.of(new KeyRule(format, null, false, descending, false, false), UNSTATED);
    Random random = new Random(11);
    for (int i = 0; i < 2000; i++) {
      // From the year 0 to 9999, and often near 1970, where keys are shortest.
      long second = random.nextLong(-62_167_219_200L, 253_402_300_800L) >> random.nextInt(40);
      ByteSink expected = new ByteSink();
      KeyFormat.writeTime(second, 0, expected);
      if (descending) {
        KeyFormat.invert(expected, 0);
      }
      String time = Instant.ofEpochSecond(second).toString().replace("Z", "");
      for (String ending : List.of("", "Z", ".000", "+00:00")) {
        assertThat(keyOf(encoder, format, time + ending))
            .as(time + ending)
            .isEqualTo(expected.toArray());
      }
    }
    for (String value :
        List.of("2023-02-29T10:00:00Z", "2024-13-01T10:00:00", "2024-01-01T10:00:00X")) {
      encode(encoder, value);
      assertThat(format.accepts(masks[0])).as(value).isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "TEXT,false,false",
    "POINT,false,false",
    "POINT,true,false",
    "POINT,false,true",
    "POINT,true,true"
  })
  void aKeyThatIsSaidToGiveItsValueBackDoes(
      ValueFormat format, boolean descending, boolean spelled) {
    Random random = new Random(5);
    KeyRule rule = new KeyRule(format, null, false, descending, false, spelled);
    KeyEncoder encoder = KeyEncoder.of(rule, UNSTATED);
    int decoded = 0;
    for (int i = 0; i < 9000; i++) {
      String value =
          switch (i % 3) {
            case 0 -> ValueShapes.integer(random);
            case 1 -> ValueShapes.number(random);
            default -> ValueShapes.text(random, true);
          };
      if (encode(encoder, value)) {
        Batch batch = records.batch(0, 1, 0);
        ByteSink text = new ByteSink();
        KeyDecoder.of(rule).writeGroup(batch.bytes(), batch.records()[0], text);
        assertThat(new String(text.toArray(), UTF_8)).isEqualTo(value);
        decoded++;
      }
    }
    assertThat(decoded).isGreaterThan(2500);
  }

  private static KeyEncoder encoder(
      ValueFormat format, boolean descending, boolean spelled, Spellings spellings) {
    return KeyEncoder.of(new KeyRule(format, null, false, descending, false, spelled), spellings);
  }

  @ParameterizedTest
  @CsvSource({
    "TEXT,false",
    "NATURAL,false",
    "NOCASE,false",
    "POINT,false",
    "POINT,true",
    "YEAR_FIRST,false",
    "YEAR_FIRST,true"
  })
  void bytesOrderAsValuesDoAndNoneIsAPrefix(ValueFormat format, boolean spelled) {
    Random random = new Random(format.name().length());
    String type = format.type().toString();
    Comparator<String> order =
        spelled ? Oracle.order(type).thenComparing(Oracle::compareText) : Oracle.order(type);
    Supplier<String> value =
        () ->
            switch (format.type()) {
              case NUMBER -> ValueShapes.number(random);
              case TIME -> ValueShapes.time(random);
              default -> ValueShapes.text(random, true) + random.nextInt(12);
            };
    List<String> values = Stream.generate(value).limit(8000).sorted(order).toList();

    for (boolean descending : List.of(false, true)) {
      KeyEncoder encoder = encoder(format, descending, spelled, UNSTATED);
      for (int i = 1; i < values.size(); i++) {
        byte[] before = keyOf(encoder, format, values.get(i - 1));
        byte[] after = keyOf(encoder, format, values.get(i));
        int expected = Integer.signum(order.compare(values.get(i - 1), values.get(i)));
        assertThat(Integer.signum(Arrays.compareUnsigned(before, after)))
            .as("'%s', '%s'", values.get(i - 1), values.get(i))
            .isEqualTo(descending ? -expected : expected);
        assertThat(Arrays.mismatch(before, after))
            .isLessThan(Math.min(before.length, after.length));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POINT       | 1,234.50                      | 1234.5
          POINT       | $9                            | 9
          POINT       | (12)                          | -12
          POINT       | 5%                            | 0.05
          POINT       | -0                            | 0
          POINT       | 1 000 000                     | 1e6
          COMMA       | 1.234,5 €                     | 1234,50
          DAY_FIRST   | 25/03/2024                    | 2024-03-25
          MONTH_FIRST | 3/25/2024 1:05 PM             | 2024-03-25T13:05:00Z
          YEAR_FIRST  | Jan 1 2001                    | 2001-01-01
          YEAR_FIRST  | Mon, 25 Mar 2024 10:00:00 GMT | 2024-03-25T11:00+01:00
          YEAR_FIRST  | 2024年2月29日                  | 2024-02-29
          POINT       | US$ 9                         | 9
          POINT       | R$9                           | 9
          YEAR_FIRST  | Tue Jan  2 10:00:00 EST 2024  | 2024-01-02T15:00Z
          YEAR_FIRST  | Apr  1 10:00:00               | 2000-04-01T10:00Z
          DAY_FIRST   | 25/03/2024 10:00 CET          | 2024-03-25T09:00Z
          CLOCK       | 1 PM                          | 13:00
          CLOCK       | 12:05 a.m.                    | 0:05
          STOPWATCH   | 61:05.3                       | 1:01:05.300
          STOPWATCH   | 2:00                          | 0:02:00
          CLOCK       | 9:05                          | 09:05:00
          POINT       | 40.00-                        | -40
          POINT       | $(4.00)                       | -4
          POINT       | ($4.00)                       | -4
          POINT       | -R$ 4                         | -4
          COMMA       | 1.200,50- €                   | -1200,5
          COMMA       | 1.200,50 €-                   | -1200,5
          COMMA       | R$\u00A09,50                  | 9,5
          COMMA       | R$\u20079,50                  | 9,5
          COMMA       | R$\u30009,50                  | 9,5
          YEAR_FIRST  | Aug-72                        | 1972-08-01
          YEAR_FIRST  | [28/Sep/2016:15:47:25         | 2016-09-28T15:47:25
          YEAR_FIRST  | [28/Sep/2016:15:47:25 +0200]  | 2016-09-28T13:47:25
          MONTH_NAME  | Sept.                         | SEPTEMBER
          SIZE        | 2,5 MiB                       | 2.5M
          SIZE        | 512B                          | 512
          SIZE        | 3kb                           | 3K
          NOCASE      | Straße                        | STRASSE
          """)
  void readsSpellingsAsMeant(ValueFormat format, String spelled, String plain) {
    KeyEncoder encoder = encoder(format, false, false, UNSTATED);
    ByteSink bytes = ByteSink.of(spelled.getBytes(UTF_8));
    assertThat(format.accepts(new ValueSurvey(UNSTATED).maskOf(bytes.bytes(), 0, bytes.size())))
        .isTrue();
    assertThat(keyOf(encoder, format, spelled)).isEqualTo(keyOf(encoder, format, plain));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2023-02-29",
        "1900-02-29T00:00:00",
        "2024-13-01",
        "2024-04-31",
        "Marc",
        "Aug-5",
        "1.2B",
        "$2B",
        "5m",
        "K",
        "-5-",
        "(5)-",
        "$(5",
        "1..2",
        "[",
        "12abc",
        "12 apples",
        "May 5",
        "March of the Penguins",
        "1e",
        "--1"
      })
  void theseAreText(String value) {
    ByteSink bytes = ByteSink.of(value.getBytes(UTF_8));
    assertThat(new ValueSurvey(UNSTATED).maskOf(bytes.bytes(), 0, bytes.size()))
        .isEqualTo(FormatMask.NONE);
  }

  private void assertOrders(
      KeyEncoder encoder, ValueFormat format, List<String> values, Comparator<String> order) {
    List<String> sorted = values.stream().sorted(order).toList();
    for (int i = 1; i < sorted.size(); i++) {
      byte[] before = keyOf(encoder, format, sorted.get(i - 1));
      byte[] after = keyOf(encoder, format, sorted.get(i));
      assertThat(Integer.signum(Arrays.compareUnsigned(before, after)))
          .as("'%s', '%s'", sorted.get(i - 1), sorted.get(i))
          .isEqualTo(Integer.signum(order.compare(sorted.get(i - 1), sorted.get(i))));
      assertThat(Arrays.mismatch(before, after)).isLessThan(Math.min(before.length, after.length));
    }
  }

  /** As GNU sort's manual defines {@code -h}: by sign, then by suffix, then by value. */
  @Test
  void sizesOrderAsSortDoes() {
    Random random = new Random(7);
    Function<String, BigDecimal> number = size -> new BigDecimal(size.replaceAll("[A-Za-z]", ""));
    Comparator<String> order =
        Comparator.<String>comparingInt(
                size ->
                    number.apply(size).signum()
                        * ("KMGTPEZY".indexOf(Character.toUpperCase(size.charAt(size.length() - 1)))
                            + 1))
            .thenComparing(number);
    List<String> sizes = Stream.generate(() -> ValueShapes.size(random)).limit(3000).toList();

    assertOrders(encoder(ValueFormat.SIZE, false, false, UNSTATED), ValueFormat.SIZE, sizes, order);
  }

  @ParameterizedTest
  @ValueSource(strings = {"de", "sv", "zh", "de-u-co-phonebk"})
  void collatedKeysOrderAsIcuComparesAndOnlyEqualTextsTie(String locale) {
    Random random = new Random(locale.length());
    Collator collator = Collator.getInstance(ULocale.forLanguageTag(locale));
    Comparator<String> order = collator::compare;
    List<String> texts =
        Stream.generate(
                () ->
                    ValueShapes.pick(
                            random, List.of("a", "ä", "a\u0308", "Ae", "z", "啊", "中", "\1"))
                        + ValueShapes.text(random, true))
            // Among Latin letters, compare() misplaces the sharp s against ICU's own keys.
            .filter(text -> !text.contains("ß"))
            .limit(2000)
            .toList();
    KeyEncoder encoder =
        KeyEncoder.of(
            new KeyRule(ValueFormat.COLLATE, locale, false, false, false, false), UNSTATED);

    assertOrders(encoder, ValueFormat.COLLATE, texts, order.thenComparing(Oracle::compareText));
  }

  @Test
  void withoutIcuOnlyCollationIsRefused() throws Exception {
    URL classes = Collation.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {classes}, ClassLoader.getPlatformClassLoader())) {
      assertThat(loader.loadClass(KeyEncoder.class.getName()).getMethod("ofBytes").invoke(null))
          .isNotNull();
      Method of = loader.loadClass(Collation.class.getName()).getMethod("of", String.class);
      assertThatThrownBy(() -> of.invoke(null, "de"))
          .cause()
          .hasMessageContaining("add com.ibm.icu:icu4j");
    }
  }

  @ParameterizedTest
  @EnumSource(NamedZone.class)
  void aZoneNameMeansTheSameWithAPatternAsWithout(NamedZone zone) {
    KeyEncoder plain = encoder(ValueFormat.YEAR_FIRST, false, false, UNSTATED);
    KeyEncoder byPattern =
        encoder(ValueFormat.PATTERN, false, false, UNSTATED.withTimeFormat("yyyy-MM-dd HH:mm[ z]"));
    for (String time : List.of("2024-01-15 12:00 ", "2024-07-15 12:00 ", "2024-11-03 01:30 ")) {
      assertThat(keyOf(byPattern, ValueFormat.PATTERN, time + zone))
          .isEqualTo(keyOf(plain, ValueFormat.YEAR_FIRST, time + zone))
          .isEqualTo(
              keyOf(plain, ValueFormat.YEAR_FIRST, time + ZoneOffset.ofTotalSeconds(zone.seconds)));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Pacific Daylight Time,-07:00",
    "Brazil/West,-04:00",
    "GMT+02:00,+02:00",
    "pst,-08:00"
  })
  void aPatternTakesFullNamesRegionsAndOffsets(String zone, String offset) {
    KeyEncoder encoder =
        encoder(
            ValueFormat.PATTERN, false, false, UNSTATED.withTimeFormat("yyyy-MM-dd HH:mm zzzz"));
    assertThat(keyOf(encoder, ValueFormat.PATTERN, "2024-01-15 12:00 " + zone))
        .isEqualTo(keyOf(encoder, ValueFormat.PATTERN, "2024-01-15 12:00 " + offset));
  }

  @ParameterizedTest
  @EnumSource(names = {"POINT", "COMMA", "YEAR_FIRST", "MONTH_NAME", "SIZE", "DOTTED", "TEXT"})
  void nullWordsAreNullButInTextAndStatedOnesEverywhere(ValueFormat format) {
    Spellings stated = new Spellings(null, null, false, List.of("-999", "absent", "1900-01-01"));
    KeyEncoder encoder =
        KeyEncoder.of(new KeyRule(format, null, true, false, false, false), stated);
    byte[] empty = keyOf(encoder, format, "");
    for (String word : List.of("-999", " absent ", "1900-01-01")) {
      assertThat(keyOf(encoder, format, word)).as(word).isEqualTo(empty);
    }
    for (String word : NullWords.USUAL.subList(1, NullWords.USUAL.size())) {
      assertThat(Arrays.equals(keyOf(encoder, format, word), empty))
          .as(word)
          .isEqualTo(format != ValueFormat.TEXT);
      ByteSink bytes = ByteSink.of(word.getBytes(UTF_8));
      assertThat(new ValueSurvey(UNSTATED).maskOf(bytes.bytes(), 0, bytes.size()))
          .as(word)
          .isEqualTo(FormatMask.NULL);
    }
  }

  @Test
  void theDocumentedBytesAreRight() {
    KeyEncoder numbers = encoder(ValueFormat.POINT, false, false, UNSTATED);
    assertThat(
            Stream.of("-inf", "-12.5", "0", "0.07", "12.5", "inf", "NaN", "NA")
                .map(
                    value ->
                        java.util.HexFormat.of()
                            .formatHex(keyOf(numbers, ValueFormat.POINT, value))))
        .containsExactly("02", "53dc9f", "80", "a980", "ac2360", "fd", "ff", "ff");
  }

  @Test
  void aPatternsTwoDigitYearsRunFrom1969() {
    KeyEncoder dates =
        encoder(ValueFormat.PATTERN, false, false, UNSTATED.withTimeFormat("'yy' MM/dd/yy"));
    assertThat(keyOf(dates, ValueFormat.PATTERN, "yy 01/02/69"))
        .isEqualTo(
            keyOf(
                encoder(ValueFormat.YEAR_FIRST, false, false, UNSTATED),
                ValueFormat.YEAR_FIRST,
                "1969-01-02"));
  }

  @Test
  void aPatternMayGiveOnlyAMonthName() {
    KeyEncoder months = encoder(ValueFormat.PATTERN, false, false, UNSTATED.withTimeFormat("MMM"));
    assertThat(
            Stream.of("Dec", "apr", "Jan")
                .sorted(
                    Comparator.comparing(
                        name -> keyOf(months, ValueFormat.PATTERN, name), Arrays::compareUnsigned)))
        .containsExactly("Jan", "apr", "Dec");
  }
}
