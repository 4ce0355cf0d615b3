package dev.secsort;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The JVM ignores a directive that matches nothing, so a rename would quietly cost speed. */
class CompilerDirectivesTest {
  @Test
  void everyInlinedMethodExists() throws IOException, ClassNotFoundException {
    List<MatchResult> inlined =
        Pattern.compile("\"\\+([^.\"]+)\\.([^\"]+)\"")
            .matcher(Files.readString(Path.of("src/main/shell/compiler.json")))
            .results()
            .toList();
    assertThat(inlined).isNotEmpty();
    for (MatchResult method : inlined) {
      assertThat(Class.forName(method.group(1).replace('/', '.')).getDeclaredMethods())
          .as(method.group())
          .extracting(Method::getName)
          .anyMatch(name -> name.matches(method.group(2).replace("*", ".*")));
    }
  }
}
