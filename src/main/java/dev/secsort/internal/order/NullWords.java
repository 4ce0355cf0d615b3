package dev.secsort.internal.order;

import dev.secsort.internal.bytes.Slices;
import java.util.List;

/** A list of texts that stand for no value. Spaces around one do not count. Not thread-safe. */
final class NullWords {
  /** Null in every column of numbers or times: what R, pandas, SQL, SAS and spreadsheets write. */
  static final List<String> USUAL =
      List.of(
          "", "NA", "N/A", "n/a", "null", "NULL", "\\N", "None", "NaN", "nan", "NAN", "-nan", "NaT",
          "-", "--", ".", "?", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!",
          "#SPILL!", "#CALC!", "#ERROR!");

  private final Cursor cursor = new Cursor();
  private final byte[][] words;
  private final boolean[] firstBytes = new boolean[256];
  private final boolean hasBlank;

  NullWords(List<String> texts) {
    hasBlank = texts.stream().anyMatch(String::isBlank);
    words =
        Cursor.utf8(
            texts.stream()
                .filter(text -> !text.isBlank())
                .map(String::strip)
                .toArray(String[]::new));
    for (byte[] word : words) {
      firstBytes[word[0] & 0xFF] = true;
    }
  }

  boolean isEmpty() {
    return words.length == 0 && !hasBlank;
  }

  boolean contains(byte[] bytes, int from, int to) {
    cursor.reset(bytes, from, to);
    if (cursor.finish()) {
      return hasBlank;
    } else if (!firstBytes[cursor.peek()]) {
      return false;
    }
    int start = cursor.position();
    for (byte[] word : words) {
      cursor.moveTo(start);
      if (cursor.take(word) && cursor.finish()) {
        return true;
      }
    }
    return false;
  }

  boolean containsAny(Slices values, int count) {
    for (int row = 0; row < count; row++) {
      if (contains(values.bytes(), values.from(row), values.to(row))) {
        return true;
      }
    }
    return false;
  }
}
