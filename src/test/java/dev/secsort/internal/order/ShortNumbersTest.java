package dev.secsort.internal.order;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.SliceWriter;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.sort.Batch;
import dev.secsort.internal.sort.BatchBuilder;
import dev.secsort.internal.sort.Records;
import dev.secsort.testing.ValueShapes;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole batches of numbers, which take other steps than a single one does. */
class ShortNumbersTest {
  private static final Spellings UNSTATED = Spellings.UNSTATED;
  private static final int AS_NUMBER = FormatMask.ANY_NUMBER | FormatMask.OPEN;

  private final Random random = new Random(11);
  private final BatchBuilder records = new BatchBuilder();
  private final int[] masks = new int[Slices.MOST_ROWS];

  private List<String> some(Supplier<String> value) {
    return Stream.generate(value).limit(random.nextInt(1, Slices.MOST_ROWS + 1)).toList();
  }

  /** Of any length around the limit, and often not quite a number. */
  private String nearNumber() {
    String alphabet = ValueShapes.pick(random, List.of("0", "0019", "0000123459.", "01-.,/:é"));
    StringBuilder text = new StringBuilder(random.nextBoolean() ? "-" : "");
    for (int left = random.nextInt(random.nextBoolean() ? 6 : 19); left > 0; left--) {
      text.append(alphabet.charAt(random.nextInt(alphabet.length())));
    }
    return text.toString();
  }

  /** The values lie end to end, so that reading past one finds more digits. */
  private boolean encode(KeyEncoder encoder, List<String> values) {
    SliceWriter column = new SliceWriter();
    ByteSink out = column.start();
    for (int row = 0; row < values.size(); row++) {
      int start = out.size();
      out.write(values.get(row).getBytes(UTF_8));
      column.endRow(row, start);
    }
    records.start(values.size());
    boolean isDecodable = encoder.append(column.finish(), records, masks);
    records.endKey();
    records.endPayload();
    return isDecodable;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keysAreThoseOfBigDecimalsAndFitsThoseOfTheFullParser(boolean descending) {
    KeyEncoder encoder =
        KeyEncoder.of(
            new KeyRule(ValueFormat.POINT, null, false, descending, false, false), UNSTATED);
    ValueSurvey survey = new ValueSurvey(UNSTATED);
    for (int round = 0; round < 150; round++) {
      List<String> values = some(this::nearNumber);
      encode(encoder, values);
      Batch batch = records.batch(0, values.size(), 0);
      for (int row = 0; row < values.size(); row++) {
        String value = values.get(row);
        ByteSink padded =
            ByteSink.of((" " + value).getBytes(UTF_8)); // No short number has a blank.
        assertThat(masks[row] & AS_NUMBER)
            .as(value)
            .isEqualTo(survey.formatsOf(padded.bytes(), 0, padded.size()) & AS_NUMBER);
        if (value.matches("-?(\\d+\\.?\\d*|\\.\\d+)")) {
          ByteSink expected = new ByteSink();
          DecimalKeys.write(new BigDecimal(value), expected);
          if (descending) {
            KeyFormat.invert(expected, 0);
          }
          assertThat(keyOf(batch, row)).as(value).isEqualTo(expected.toArray());
        }
      }
    }
  }

  private static byte[] keyOf(Batch batch, int row) {
    byte[] bytes = batch.bytes();
    int record = batch.records()[row];
    return Arrays.copyOfRange(
        bytes, Records.keyStart(bytes, record), Records.payloadStart(bytes, record));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBatchIsDecodableOnlyIfItsKeysGiveEveryValueBack(boolean descending) {
    KeyRule rule = new KeyRule(ValueFormat.POINT, null, false, descending, false, false);
    KeyEncoder encoder = KeyEncoder.of(rule, UNSTATED);
    KeyDecoder decoder = KeyDecoder.of(rule);
    int decoded = 0;
    for (int round = 0; round < 600; round++) {
      List<String> values =
          some(() -> random.nextInt(200) == 0 ? nearNumber() : ValueShapes.integer(random));
      if (encode(encoder, values)) {
        Batch batch = records.batch(0, values.size(), 0);
        int from = random.nextInt(values.size());
        int end = decoder.loadValues(batch.bytes(), batch.records(), from, values.size());
        Slices texts = decoder.values(batch.bytes(), from, end);
        for (int row = from; row < values.size(); row++) {
          assertThat(new String(texts.bytes(), texts.from(row), texts.length(row), UTF_8))
              .isEqualTo(values.get(row));
        }
        decoded++;
      }
    }
    assertThat(decoded).isGreaterThan(100);
  }
}
