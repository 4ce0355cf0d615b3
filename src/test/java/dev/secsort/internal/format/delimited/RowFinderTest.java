package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.storage.Content;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** How much is read to find rows whose closing quotes stand where a field could start. */
class RowFinderTest {
  private static final Dialect CSV = new Dialect(",", true);
  private static final int ROWS = 200_000;
  private static final int PLACES = 50;

  private long bytesRead;

  static List<String> rowsWhoseOpeningQuoteIsPlain() {
    return List.of(
        "k,\"red,green,\"\n",
        "k,\"red\ngreen\n\"\n",
        "\"red\r\n\",\"\",\",green,\"\r\n",
        "k,\"\"\"red\"\",\"\n");
  }

  /** Only the start of the file tells which of these quotes open. */
  static List<String> rowsThatReadBothWays() {
    return List.of("k,\",red,\"\n", "k,\"\nred\n\"\n", "\"\n\"\n");
  }

  private Content counted(String row) {
    Content text = Content.of(row.repeat(ROWS).getBytes(UTF_8));
    return (offset, into, at, length) -> {
      bytesRead += length;
      return text.read(offset, into, at, length);
    };
  }

  /** Starts in the middle of row {@code index}, and gives the offset of the row that is found. */
  private static long find(RowFinder finder, String row, long index, int reach)
      throws IOException, BadRowException {
    RowScanner scanner = new RowScanner(CSV, 3, 256);
    finder.start(scanner, index * row.length() + 1 + index % (row.length() - 1), reach);
    return scanner.nextOffset();
  }

  @ParameterizedTest
  @MethodSource("rowsWhoseOpeningQuoteIsPlain")
  void aSplitLooksBackOnlyAFewRows(String row) throws Exception {
    Content content = counted(row);
    for (long index = 7; index < ROWS; index += ROWS / PLACES + 1) {
      assertThat(
              find(new RowFinder(content, CSV, 0, new KnownLines()), row, index, RowFinder.EXACT))
          .isEqualTo((index + 1) * row.length());
    }
    assertThat(bytesRead).isLessThan(PLACES * 4096);
  }

  @ParameterizedTest
  @MethodSource("rowsThatReadBothWays")
  void probesAndSplitsThatShareWhatIsKnownReadTheFileAboutOnce(String row) throws Exception {
    Content content = counted(row);
    KnownLines known = new KnownLines();
    for (long index = 7; index < ROWS; index += ROWS / PLACES + 1) {
      assertThat(
              find(
                  new RowFinder(content, CSV, 0, known),
                  row,
                  index,
                  index % 2 == 0 ? 512 : RowFinder.EXACT))
          .isEqualTo((index + 1) * row.length());
    }
    assertThat(bytesRead).isLessThan(3L * ROWS * row.length());
  }
}
