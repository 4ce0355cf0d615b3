package dev.secsort.internal.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WordIndexTest {
  /** Words gather at several scales, so that cells are cut again and again. */
  private static long clustered(Random random) {
    long word = 0;
    for (int part = 0; part < 4; part++) {
      word = word << 14 | random.nextInt(1 << random.nextInt(1, random.nextInt(9) == 0 ? 14 : 4));
    }
    return word;
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 40, 3000})
  void findsWhatCountingFinds(int count) {
    Random random = new Random(count);
    long[] words =
        LongStream.generate(() -> clustered(random)).distinct().limit(count).sorted().toArray();
    WordIndex index = new WordIndex(words);

    LongStream near =
        Arrays.stream(words).flatMap(word -> LongStream.of(Math.max(0, word - 1), word, word + 1));
    LongStream others = LongStream.generate(() -> clustered(random)).limit(2000);
    LongStream.concat(LongStream.concat(near, others), LongStream.of(0, Long.MAX_VALUE))
        .forEach(
            word ->
                assertThat(index.firstNotBelow(word))
                    .isEqualTo(Arrays.stream(words).filter(each -> each < word).count()));
  }
}
