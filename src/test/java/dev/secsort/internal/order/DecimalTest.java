package dev.secsort.internal.order;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.testing.ValueShapes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The arithmetic on longs, and the way from text through keys, against BigDecimal. */
class DecimalTest {
  static LongStream seeds() {
    return LongStream.range(0, 20);
  }

  private static BigDecimal any(Random random) {
    BigInteger digits =
        new BigInteger(
            ValueShapes.pick(random, List.of(1, 8, 30, 49, 59, 61, 62, 63, 64, 90)), random);
    return new BigDecimal(
        random.nextBoolean() ? digits : digits.negate(),
        ValueShapes.pick(random, List.of(0, 0, 1, 2, 9, 17, 18, 19, 40)));
  }

  private static String text(Decimal value) {
    ByteSink out = new ByteSink();
    value.write('.', out);
    return new String(out.toArray(), US_ASCII);
  }

  private static Decimal of(BigDecimal value) {
    return value.unscaledValue().bitLength() < 64
        ? new Decimal().set(value.unscaledValue().longValue(), value.scale())
        : Decimal.of(value);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void computesAsBigDecimalDoes(long seed) {
    Random random = new Random(seed * 7919);
    for (int round = 0; round < 1000; round++) {
      BigDecimal one = any(random);
      BigDecimal other = any(random);
      long count = 1 + (random.nextLong() >>> random.nextInt(2, 64));
      assertThat(text(of(one).add(of(other)))).isEqualTo(one.add(other).toPlainString());
      assertThat(text(of(one).subtract(of(other)).abs()))
          .isEqualTo(one.subtract(other).abs().toPlainString());
      assertThat(text(of(one).multiply(of(other)))).isEqualTo(one.multiply(other).toPlainString());
      assertThat(of(one).exceeds(of(other))).isEqualTo(one.compareTo(other) > 0);
      BigDecimal mean =
          one.divide(BigDecimal.valueOf(count), new MathContext(15, RoundingMode.HALF_EVEN));
      assertThat(text(of(one).divide(count))).isEqualTo(mean.stripTrailingZeros().toPlainString());
    }
  }

  @ParameterizedTest
  @CsvSource({"100000000000000.5, 100000000000000", "100000000000001.5, 100000000000002"})
  void aMeanThatIsHalfwayGoesToTheEvenDigit(BigDecimal mean, String rounded) {
    assertThat(text(Decimal.of(mean.multiply(BigDecimal.valueOf(2))).trim().divide(2)))
        .isEqualTo(rounded);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void keysGiveBackTheirValuesInBothDirections(long seed) {
    Random random = new Random(seed * 7919);
    for (int round = 0; round < 1000; round++) {
      BigDecimal number =
          any(random).scaleByPowerOfTen(ValueShapes.pick(random, List.of(0, 0, 0, 3, 16, 90, -60)));
      long seconds = random.nextLong() >> random.nextInt(24, 64);
      int nanos = ValueShapes.pick(random, List.of(0, 1, 5000, 120_000_000, 999_999_999));
      ByteSink keys = new ByteSink();
      DecimalKeys.write(number, keys);
      int time = keys.size();
      KeyFormat.writeTime(seconds, nanos, keys);
      for (long flip : List.of(0L, -1L)) {
        Decimal read = new Decimal();
        DecimalKeys.read(keys.bytes(), 0, flip, read);
        assertThat(read.toBigDecimal()).isEqualByComparingTo(number);
        KeyFormat.readTime(keys.bytes(), time, flip, read);
        assertThat(read.toBigDecimal())
            .isEqualByComparingTo(BigDecimal.valueOf(nanos, 9).add(BigDecimal.valueOf(seconds)));
        KeyFormat.invert(keys, 0);
      }
    }
  }
}
