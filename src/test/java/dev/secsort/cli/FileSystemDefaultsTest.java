package dev.secsort.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.secsort.error.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.hdfs.HadoopFileSystemOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileSystemDefaultsTest {
  @TempDir Path hadoop;
  @TempDir Path yarn;
  private final Map<String, String> defaults = new HashMap<>();

  private static void write(Path file, String name, String value) throws IOException {
    String property = "<property><name>" + name + "</name><value>" + value + "</value></property>";
    Files.writeString(file, "<configuration>" + property + "</configuration>");
  }

  @ParameterizedTest
  @CsvSource({
    "fs.defaultFS, file:///,",
    "fs.default.name, file:///,",
    "fs.defaultFS, gs://bucket,",
    "io.file.buffer.size, 4096,",
    "fs.defaultFS, hdfs://127.0.0.1:1, hdfs://127.0.0.1:1"
  })
  void beamStartsWithAnyDefaultFileSystem(String name, String value, String kept)
      throws IOException {
    write(hadoop.resolve("core-site.xml"), name, value);
    write(yarn.resolve("hdfs-site.xml"), "dfs.replication", "7");
    Map<String, String> environment =
        Map.of("HADOOP_CONF_DIR", hadoop.toString(), "YARN_CONF_DIR", yarn.toString());

    FileSystemDefaults.add(defaults, List.of("in"), environment, 17);

    HadoopFileSystemOptions options =
        PipelineOptionsFactory.fromArgs("--hdfsConfiguration=" + defaults.get("hdfsConfiguration"))
            .as(HadoopFileSystemOptions.class);
    FileSystems.setDefaultPipelineOptions(options);
    assertThat(options.getHdfsConfiguration())
        .singleElement()
        .returns("7", settings -> settings.get("dfs.replication"))
        .returns(kept, settings -> settings.get("fs.defaultFS"));
  }

  @Test
  void hdfsIsRefusedOnAJavaThatHadoopCannotRunOn() {
    assertThatThrownBy(() -> FileSystemDefaults.add(defaults, List.of("hdfs:///in"), Map.of(), 25))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("does not run on Java 25");
  }
}
