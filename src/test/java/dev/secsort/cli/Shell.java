package dev.secsort.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the packaged command in a folder, with its scratch space in another. */
record Shell(Path folder, Path scratch) {
  static final Path HOME = Path.of(System.getProperty("secsort.home"));

  record Result(int status, String out, String err) {}

  /** In the script, {@code secsort} is the command. */
  Process start(String script) throws IOException {
    // A background job inherits an ignored SIGINT, hence env.
    ProcessBuilder builder =
        new ProcessBuilder("env", "--default-signal=INT", "bash", "-c", script)
            .directory(folder.toFile());
    Map<String, String> environment = builder.environment();
    environment.merge("PATH", HOME.resolve("bin").toString(), (rest, bin) -> bin + ":" + rest);
    environment.put("TMPDIR", scratch.toString());
    environment.put("AWS_EC2_METADATA_DISABLED", "true");
    return builder.start();
  }

  Result run(String script) throws IOException {
    return run(script, new byte[0]);
  }

  Result run(String script, byte[] input) throws IOException {
    Process process = start(script);
    try (OutputStream in = process.getOutputStream()) {
      in.write(input);
    }
    return finish(process);
  }

  static Result finish(Process process) throws IOException {
    String out = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    assertThat(err).doesNotContain("\tat ");
    return new Result(process.onExit().join().exitValue(), out, err);
  }

  /** Waits for a file whose name starts like this to appear anywhere below a folder. */
  static void await(Path top, String prefix) throws IOException, InterruptedException {
    while (true) {
      try (Stream<Path> files = Files.walk(top)) {
        if (files.anyMatch(file -> file.getFileName().toString().startsWith(prefix))) {
          return;
        }
      } catch (UncheckedIOException fileWentAway) {
        // Look again.
      }
      Thread.sleep(10);
    }
  }
}
