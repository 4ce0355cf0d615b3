package dev.secsort.internal.order;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.sort.BatchBuilder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Encodes the text, natural, nocase and collate types. */
final class TextEncoder extends KeyEncoder {
  private final TextKeys textKeys = new TextKeys();
  private final @Nullable Collation collation;

  TextEncoder(KeyRule rule, Spellings spellings) {
    super(rule, spellings);
    collation = rule.locale() == null ? null : Collation.of(rule.locale());
  }

  @Override
  int appendUsual(Slices values, BatchBuilder records, int[] masks) {
    if (rule.format() != ValueFormat.TEXT) {
      return super.appendUsual(values, records, masks);
    } else if (rule.inferred()) {
      survey.findFormats(values, records.count(), masks);
    } else {
      Arrays.fill(masks, FormatMask.NONE);
    }
    return appendUnescaped(values, records.bytes(), records.ends(), records.count());
  }

  private int appendUnescaped(Slices values, byte[] target, int[] ends, int count) {
    byte[] bytes = values.bytes();
    long[] spans = values.spans();
    int first = values.first();
    long flip = rule.flip();
    int left = 0;
    for (int row = 0; row < count; row++) {
      long span = spans[first + row];
      int length = Slices.lengthOf(span);
      int start = ends[row];
      int end = start + length + KeyFormat.TEXT_FRAME;
      if (length > 0
          && BatchBuilder.fits(row, end)
          && KeyFormat.putUnescaped(bytes, Slices.startOf(span), length, flip, target, start)) {
        ends[row] = end;
      } else {
        others[left++] = row;
      }
    }
    return left;
  }

  @Override
  int write(byte[] bytes, int from, int to, ByteSink out) {
    int mask = rule.inferred() ? survey.maskOf(bytes, from, to) : FormatMask.NONE;
    if (from == to || (mask == FormatMask.NULL && rule.format().hasNullWords())) {
      writeNull(bytes, from, to, out);
    } else {
      int start = out.size();
      switch (rule.format()) {
        case NATURAL, DOTTED -> TextKeys.writeNatural(bytes, from, to, out);
        case NOCASE -> textKeys.writeFolded(bytes, from, to, out);
        case COLLATE -> Objects.requireNonNull(collation).write(bytes, from, to, out);
        default -> KeyFormat.writeText(bytes, from, to, out);
      }
      if (rule.descending()) {
        KeyFormat.invert(out, start);
      }
    }
    return mask;
  }
}
