package dev.secsort.internal.order;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.SliceWriter;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.testing.ValueShapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TallyTest {
  private static final List<String> VALUES =
      List.of(
          "",
          "NA",
          "9",
          "10",
          "a",
          "ab",
          "absent",
          "not measured",
          "not measures",
          "not measured today",
          "not measured to-do");

  @Test
  void markersAreTheOneOrTwoTextsAmongSeveralNumbersHoweverRowsAreSplit() {
    Random random = new Random(3);
    int withMarkers = 0;
    for (int round = 0; round < 1000; round++) {
      List<String> pool =
          Stream.generate(() -> ValueShapes.pick(random, VALUES))
              .limit(4)
              .collect(Collectors.toCollection(ArrayList::new));
      pool.add("7");
      List<String> values =
          Stream.generate(() -> ValueShapes.pick(random, pool)).limit(20).toList();
      int cut = random.nextInt(values.size());
      List<String> texts =
          values.stream().filter(value -> value.matches("[a-z].*")).distinct().toList();
      long numbers = values.stream().filter(value -> value.matches("\\d+")).distinct().count();

      Tally tally =
          Tally.sum(
              List.of(
                  tallyOf(values.subList(0, cut)), tallyOf(values.subList(cut, values.size()))));

      assertThat(tally.markers())
          .as("%s", values)
          .isEqualTo(numbers >= 2 && texts.size() <= 2 ? texts : List.of());
      withMarkers += tally.markers().isEmpty() ? 0 : 1;
    }
    assertThat(withMarkers).isGreaterThan(100);
  }

  private static Tally tallyOf(List<String> values) {
    SliceWriter writer = new SliceWriter();
    ByteSink out = writer.start();
    for (int row = 0; row < values.size(); row++) {
      int start = out.size();
      out.write(values.get(row).getBytes(UTF_8));
      writer.endRow(row, start);
    }
    Slices rows = writer.finish();
    int[] masks = new int[values.size()];
    new ValueSurvey(Spellings.UNSTATED).findFormats(rows, values.size(), masks);
    Tally tally = new Tally();
    tally.addDistinct(masks, rows, 0, values.size());
    return tally;
  }
}
