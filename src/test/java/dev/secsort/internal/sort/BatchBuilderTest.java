package dev.secsort.internal.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.SliceWriter;
import dev.secsort.internal.bytes.Slices;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BatchBuilderTest {
  private final BatchBuilder records = new BatchBuilder();

  /** Appends random bytes to each row, and to what is expected of it. */
  private void appendColumn(Random random, IntUnaryOperator lengthOfRow, ByteSink[] expected) {
    SliceWriter column = new SliceWriter();
    ByteSink out = column.start();
    for (int row = 0; row < expected.length; row++) {
      byte[] value = new byte[lengthOfRow.applyAsInt(row)];
      random.nextBytes(value);
      int start = out.size();
      out.write(value);
      column.endRow(row, start);
      expected[row].write(value);
    }
    records.append(column.finish());
  }

  private ByteSink[] start(int rows) {
    records.start(rows);
    return Stream.generate(ByteSink::new).limit(rows).toArray(ByteSink[]::new);
  }

  @Test
  void recordsOfAnyLengthKeepTheirBytes() {
    Random random = new Random(3);
    for (int round = 0; round < 300; round++) {
      ByteSink[] expected = start(random.nextInt(1, Slices.MOST_ROWS + 1));
      int longest = 1 << random.nextInt(10);
      for (int column = random.nextInt(6); column >= 0; column--) {
        appendColumn(random, row -> random.nextInt(longest), expected);
      }
      records.endKey();
      int[] keyLengths = Arrays.stream(expected).mapToInt(ByteSink::size).toArray();
      records.append((byte) 7);
      Arrays.stream(expected).forEach(record -> record.write(7));
      appendColumn(random, row -> random.nextInt(longest), expected);
      records.endPayload();

      Batch batch = records.batch(0, expected.length, 0);
      byte[] bytes = batch.bytes();
      for (int row = 0; row < expected.length; row++) {
        int record = batch.records()[row];
        assertThat(Records.keyLength(bytes, record)).isEqualTo(keyLengths[row]);
        assertThat(
                Arrays.copyOfRange(
                    bytes, Records.keyStart(bytes, record), Records.next(bytes, record)))
            .isEqualTo(expected[row].toArray());
      }
    }
  }

  @Test
  void longRecordsAreNotCopiedForEveryColumn() {
    Random random = new Random(3);
    ByteSink[] expected = start(2);
    appendColumn(random, row -> 1 << 20, expected);
    for (int column = 0; column < 40; column++) {
      appendColumn(random, row -> 3, expected);
    }

    assertThat(records.bytes().length).isLessThan(4 << 20);
  }
}
