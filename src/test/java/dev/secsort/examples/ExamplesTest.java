package dev.secsort.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
  private static final Pattern QUOTED_CODE =
      Pattern.compile("(?s)<!-- from (\\w+) -->\n```java\n(.*?)```");

  @TempDir Path folder;

  private List<String> run(Consumer<String[]> main, String... lines) throws IOException {
    Path input = Files.write(folder.resolve("in"), List.of(lines));
    main.accept(new String[] {input.toString(), folder + "/out"});
    return Files.readAllLines(folder.resolve("out"));
  }

  @Test
  void yearMonth() throws IOException {
    assertThat(run(YearMonth::main, "2014,11,a", "2013,5,b", "2014,3,c"))
        .containsExactlyInAnyOrder("2013\t5:b", "2014\t3:c,11:a");
  }

  @Test
  void clickSessions() throws IOException {
    assertThat(
            run(
                ClickSessions::main,
                "u1,2024-01-01T12:00Z,help",
                "u1,2024-01-01T10:20Z,cart",
                "u2,2024-01-01T10:05Z,home",
                "u1,2024-01-01T10:00Z,home"))
        .containsExactlyInAnyOrder("u1,home,cart", "u1,help,help", "u2,home,home");
  }

  @Test
  void latestRow() throws IOException {
    assertThat(
            run(
                LatestRow::main,
                "a,2024-03-01T00:00Z,7.50",
                "a,2024-01-01T00:00Z,9",
                "b,2023-01-01T00:00Z,1"))
        .containsExactlyInAnyOrder("a,7.50", "b,1");
  }

  @Test
  void theDocsQuoteThemAsTheyAre() throws IOException {
    List<java.util.regex.MatchResult> quotes =
        QUOTED_CODE.matcher(Files.readString(Path.of("docs/library.md"))).results().toList();
    assertThat(quotes).hasSize(3);
    for (java.util.regex.MatchResult quote : quotes) {
      Path source = Path.of("src/examples/java/dev/secsort/examples", quote.group(1) + ".java");
      assertThat(Files.readString(source)).containsIgnoringWhitespaces(quote.group(2));
    }
  }
}
