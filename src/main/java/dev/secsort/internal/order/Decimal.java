package dev.secsort.internal.order;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * An exact decimal number that is changed in place, so that a row's arithmetic makes no object. It
 * is a long and a count of decimals while that fits, and a BigDecimal beyond. Not thread-safe.
 */
public final class Decimal implements Serializable {
  private static final long serialVersionUID = 1;

  /** The most digits of a number that is computed with, or written. */
  public static final int MOST_DIGITS = 1000;

  private static final MathContext MEAN = new MathContext(15, RoundingMode.HALF_EVEN);

  /** Two values below this add up without overflow. It holds a time in nanoseconds, too. */
  private static final long LIMIT = 4_000_000_000_000_000_000L;

  private static final int LONG_DIGITS = 18;
  private static final long[] TENS =
      LongStream.iterate(1, ten -> 10 * ten).limit(LONG_DIGITS + 1).toArray();

  private long unscaled;
  private int decimals;

  /** The value, if it is too long for {@link #unscaled}. Its scale is {@link #decimals}. */
  private @Nullable BigDecimal big;

  public static Decimal of(BigDecimal value) {
    return new Decimal().setBig(value);
  }

  /** Becomes {@code digits} / 10^{@code scale}. */
  public Decimal set(long digits, int scale) {
    if (digits <= -LIMIT || digits >= LIMIT || scale < 0) {
      return setBig(BigDecimal.valueOf(digits, scale));
    }
    unscaled = digits;
    decimals = scale;
    big = null;
    return this;
  }

  Decimal setBig(BigDecimal value) {
    BigDecimal plain = value.scale() < 0 ? value.setScale(0) : value;
    boolean fits = plain.precision() <= LONG_DIGITS;
    unscaled = fits ? plain.unscaledValue().longValue() : 0;
    decimals = plain.scale();
    big = fits ? null : plain;
    return this;
  }

  public Decimal set(Decimal other) {
    unscaled = other.unscaled;
    decimals = other.decimals;
    big = other.big;
    return this;
  }

  public BigDecimal toBigDecimal() {
    return big != null ? big : BigDecimal.valueOf(unscaled, decimals);
  }

  /** The digits with at least as many decimals as they have, or {@link #LIMIT} if too many. */
  private long digitsAt(int scale) {
    int more = scale - decimals;
    boolean fits =
        big == null && more <= LONG_DIGITS && Math.abs(unscaled) < 4 * TENS[LONG_DIGITS - more];
    return fits ? unscaled * TENS[more] : LIMIT;
  }

  /** Adds zeros until there are so many decimals. */
  public Decimal padTo(int scale) {
    return scale <= decimals ? this : widen(scale);
  }

  private Decimal widen(int scale) {
    long digits = digitsAt(scale);
    return digits == LIMIT ? setBig(toBigDecimal().setScale(scale)) : set(digits, scale);
  }

  /** The sum has the decimals of the more precise term. */
  public Decimal add(Decimal other) {
    return add(other, 1);
  }

  public Decimal subtract(Decimal other) {
    return add(other, -1);
  }

  private Decimal add(Decimal other, int sign) {
    if (isLike(other)) {
      return set(unscaled + sign * other.unscaled, decimals);
    }
    return addUnlike(other, sign);
  }

  /** Whether the two can be added or compared as they are. */
  private boolean isLike(Decimal other) {
    return decimals == other.decimals && big == null && other.big == null;
  }

  private Decimal addUnlike(Decimal other, int sign) {
    int scale = Math.max(decimals, other.decimals);
    long own = digitsAt(scale);
    long others = other.digitsAt(scale);
    if (own != LIMIT && others != LIMIT) {
      return set(own + sign * others, scale);
    }
    BigDecimal term = other.toBigDecimal();
    return setBig(toBigDecimal().add(sign < 0 ? term.negate() : term));
  }

  /** Adds a fraction of a second to a whole number of seconds. */
  void addNanos(int nanos) {
    long digits = nanos;
    int scale = 9;
    for (; digits % 1000 == 0; digits /= 1000) {
      scale -= 3;
    }
    long whole = digitsAt(scale);
    if (whole == LIMIT) {
      setBig(toBigDecimal().add(BigDecimal.valueOf(digits, scale)));
    } else {
      set(whole + digits, scale);
    }
  }

  public Decimal multiply(Decimal other) {
    long low = unscaled * other.unscaled;
    return big == null
            && other.big == null
            && Math.multiplyHigh(unscaled, other.unscaled) == low >> 63
        ? set(low, decimals + other.decimals)
        : setBig(toBigDecimal().multiply(other.toBigDecimal()));
  }

  public Decimal abs() {
    return big == null ? set(Math.abs(unscaled), decimals) : setBig(big.abs());
  }

  public boolean isZero() {
    return big == null && unscaled == 0;
  }

  public boolean exceeds(Decimal other) {
    return isLike(other) ? unscaled > other.unscaled : exceedsUnlike(other);
  }

  private boolean exceedsUnlike(Decimal other) {
    int scale = Math.max(decimals, other.decimals);
    long own = digitsAt(scale);
    long others = other.digitsAt(scale);
    return (own != LIMIT && others != LIMIT)
        ? own > others
        : toBigDecimal().compareTo(other.toBigDecimal()) > 0;
  }

  /** Returns the whole part, which must fit a long, and keeps the fraction. */
  public long takeWholePart() {
    if (big != null || decimals > LONG_DIGITS) {
      long whole = toBigDecimal().longValue();
      subtract(new Decimal().set(whole, 0));
      return whole;
    }
    long whole = unscaled / TENS[decimals];
    unscaled -= whole * TENS[decimals];
    return whole;
  }

  /** Drops the zeros at the end of the fraction. */
  public Decimal trim() {
    if (big != null) {
      return setBig(big.stripTrailingZeros());
    }
    while (decimals > 0 && unscaled % 10 == 0) {
      unscaled /= 10;
      decimals--;
    }
    return this;
  }

  /** Divides by a count, rounding half to even to 15 significant digits, and trims. */
  public Decimal divide(long count) {
    long quotient = Math.abs(unscaled) / count;
    if (big != null || quotient >= TENS[MEAN.getPrecision()] || count >= TENS[LONG_DIGITS - 1]) {
      return setBig(toBigDecimal().divide(BigDecimal.valueOf(count), MEAN)).trim();
    }
    // Long division, as many digits at a time as the remainder leaves room for.
    long rest = Math.abs(unscaled) - quotient * count;
    int scale = decimals;
    while (rest != 0 && lengthOf(quotient) < MEAN.getPrecision()) {
      int step = Math.min(MEAN.getPrecision() - lengthOf(quotient), LONG_DIGITS - lengthOf(count));
      rest *= TENS[step];
      quotient = quotient * TENS[step] + rest / count;
      rest %= count;
      scale += step;
    }
    boolean roundsUp = 2 * rest > count || (2 * rest == count && quotient % 2 == 1);
    return set(Long.signum(unscaled) * (quotient + (roundsUp ? 1 : 0)), scale).trim();
  }

  /** How many digits a value has; none for 0. */
  private static int lengthOf(long value) {
    int atLeast = ((Long.SIZE - Long.numberOfLeadingZeros(value)) * 1233) >>> 12; // log10(2)
    return atLeast + (value >= TENS[atLeast] ? 1 : 0);
  }

  /** Writes this with no grouping and no exponent. */
  public void write(char mark, ByteSink out) {
    if (big != null || decimals >= LONG_DIGITS) {
      writeLong(mark, out);
    } else {
      write(unscaled, decimals, mark, out);
    }
  }

  public static void writeCount(long count, ByteSink out) {
    write(count, 0, '.', out);
  }

  private static void write(long digits, int scale, char mark, ByteSink out) {
    byte[] bytes = out.reserve(LONG_DIGITS + 3);
    int at = out.size();
    bytes[at] = '-';
    at += (int) (digits >>> 63);
    long rest = Math.abs(digits);
    int length = Math.max(lengthOf(rest), scale + 1);
    putDigits(rest, length, bytes, at);
    at += length;
    if (scale > 0) {
      long fraction = Words.littleEndian(bytes, at - scale);
      if (scale > Long.BYTES) {
        System.arraycopy(bytes, at - scale, bytes, at - scale + 1, scale);
      }
      bytes[at - scale] = (byte) mark;
      Words.putLittleEndian(bytes, ++at - scale, fraction);
    }
    out.resize(at);
  }

  /** Puts the last so many digits of a value, eight at a time. */
  private static void putDigits(long value, int length, byte[] bytes, int at) {
    if (length <= Long.BYTES) {
      Words.putLittleEndian(bytes, at, eightDigits(value) >>> (64 - 8 * length));
    } else {
      putLeadingDigits(value / 100_000_000, length - Long.BYTES, bytes, at);
      Words.putLittleEndian(bytes, at + length - Long.BYTES, eightDigits(value % 100_000_000));
    }
  }

  /** Apart, so that the JIT does not inline the recursion. */
  private static void putLeadingDigits(long value, int length, byte[] bytes, int at) {
    putDigits(value, length, bytes, at);
  }

  /** As text, in a little-endian word. Each step halves all the numbers in the word. */
  private static long eightDigits(long value) {
    long fours = value / 10_000 | value % 10_000 << 32;
    long high = (fours * 10_486) >>> 20 & 0x7F_0000_007FL;
    long twos = high | (fours - 100 * high) << 16;
    high = (twos * 103) >>> 10 & 0x000F_000F_000F_000FL;
    return high | (twos - 10 * high) << 8 | Words.EACH_BYTE * '0';
  }

  private void writeLong(char mark, ByteSink out) {
    BigDecimal value = toBigDecimal();
    if (Math.max(value.precision(), value.scale() + 1) > MOST_DIGITS) {
      throw new ArithmeticException("has over 1,000 digits");
    }
    out.write(value.toPlainString().replace('.', mark).getBytes(US_ASCII));
  }
}
