package dev.secsort.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.secsort.testing.Pipelines;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs cases.json. A case has files and arguments, and then its output, or the exit status and
 * words of its refusal. Where it has a source, that is the report of another tool's fault which it
 * guards against.
 */
class CasesIT {
  @TempDir Path folder;
  @TempDir Path scratch;

  static Stream<Named<JsonNode>> cases() throws IOException {
    JsonNode all = new ObjectMapper().readTree(CasesIT.class.getResource("/cases.json"));
    return StreamSupport.stream(all.spliterator(), false)
        .map(each -> Named.of(each.get("name").asText(), each));
  }

  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @MethodSource("cases")
  void holds(JsonNode example) throws IOException {
    for (Map.Entry<String, JsonNode> file : example.path("files").properties()) {
      Files.createDirectories(folder.resolve(file.getKey()).getParent());
      Files.write(folder.resolve(file.getKey()), bytesOf(file.getValue()));
    }
    // Through a file, since this JVM's locale may not be able to pass the arguments.
    Path script =
        Files.writeString(scratch.resolve("script"), "secsort " + example.get("args").asText());

    Shell.Result result =
        new Shell(folder, scratch).run("bash " + script, bytesOf(example.path("stdin")));

    if (example.has("error")) {
      assertThat(example.path("exit").isInt()).as("the case states its exit status").isTrue();
      assertThat(result.status()).as(result.err()).isEqualTo(example.get("exit").asInt());
      assertThat(result.out()).isEmpty();
      example.get("error").forEach(word -> assertThat(result.err()).contains(word.asText()));
    } else {
      assertThat(result.status()).as(result.err()).isZero();
      assertThat(result.out()).isEqualTo(new String(bytesOf(example.get("stdout")), ISO_8859_1));
    }
    for (Map.Entry<String, JsonNode> after : example.path("after").properties()) {
      Path file = folder.resolve(after.getKey());
      if (after.getValue().isNull()) {
        assertThat(file).doesNotExist();
      } else if (after.getValue().isArray()) {
        after.getValue().forEach(word -> assertThat(file).content(UTF_8).contains(word.asText()));
      } else {
        assertThat(file).hasBinaryContent(bytesOf(after.getValue()));
      }
    }
    assertThat(Pipelines.list(scratch)).containsExactly("script");
  }

  private static byte[] bytesOf(JsonNode content) throws IOException {
    if (content.has("encoding")) {
      String name = content.get("encoding").asText();
      return content
          .get("text")
          .asText()
          .getBytes(name.replaceFirst("-([lb]e)$", "$1").replace("latin-1", "latin1"));
    } else if (!content.has("gzip")) {
      return content.asText().getBytes(UTF_8);
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    for (JsonNode member : content.get("gzip")) {
      try (OutputStream out = new GZIPOutputStream(packed)) {
        out.write(bytesOf(member));
      }
    }
    return Arrays.copyOf(packed.toByteArray(), packed.size() - content.path("cut").asInt());
  }
}
