package dev.secsort.internal.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WordSorterTest {
  private static final int LOW_BITS = 16;

  @ParameterizedTest
  @ValueSource(ints = {1, 5, 12, 47})
  void sortsAStretchOfEveryLengthAndTouchesNothingElse(int keyBits) {
    Random random = new Random(keyBits);
    WordSorter sorter = new WordSorter();
    for (int count = 0; count < 30_000; count += 1 + count / 300 * count) {
      long[] values = new long[3 + count + WordMerger.LEAF];
      int step = random.nextInt(-2, 3); // If not 0, values rise or fall, with a few ties or jumps.
      for (int i = 0; i < values.length; i++) {
        long key = step == 0 || random.nextInt(200) == 0 ? random.nextLong() : step * i - 1;
        values[i] = (key & ((1L << keyBits) - 1)) << LOW_BITS | i;
      }
      long[] expected = values.clone();
      Arrays.sort(expected, 3, 3 + count);

      sorter.sort(values, 3, 3 + count, LOW_BITS);

      assertThat(values).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 7, 500})
  void fallingValuesKeepTheirTiesInOrder(int ties) {
    int count = 1001;
    long[] values = new long[count + WordMerger.LEAF];
    Arrays.setAll(values, i -> (((2L * count - i) / ties) << LOW_BITS) | i);
    long[] expected = values.clone();
    Arrays.sort(expected, 0, count);

    new WordSorter().sort(values, 0, count, LOW_BITS);

    assertThat(values).isEqualTo(expected);
  }
}
