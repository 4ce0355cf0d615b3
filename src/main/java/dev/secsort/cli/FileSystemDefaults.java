package dev.secsort.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.secsort.internal.storage.Storage;
import java.util.List;
import java.util.Map;

/** The Beam options that make remote file systems work with no set-up, and stay quiet if unused. */
final class FileSystemDefaults {
  private static final String AWS_MODULE = "org/apache/beam/sdk/io/aws2/options/AwsOptions.class";

  private FileSystemDefaults() {}

  static void add(Map<String, String> defaults, List<String> paths) {
    List<String> fileSystems = paths.stream().map(Storage::fileSystemOf).toList();
    // With no region, every process would ask a metadata server for one, even with no S3 path.
    if (fileSystems.stream().noneMatch(name -> name.startsWith("s3://"))
        && FileSystemDefaults.class.getClassLoader().getResource(AWS_MODULE) != null) {
      defaults.put("awsRegion", "unused");
    }
    // Beam knows hdfs:// only from a configuration, which it looks for in these folders.
    if (System.getenv("HADOOP_CONF_DIR") == null && System.getenv("YARN_CONF_DIR") == null) {
      fileSystems.stream()
          .filter(name -> name.startsWith("hdfs://"))
          .findFirst()
          .ifPresent(name -> defaults.put("hdfsConfiguration", configurationOf(name)));
    }
  }

  private static String configurationOf(String fileSystem) {
    ArrayNode list = JsonNodeFactory.instance.arrayNode();
    list.addObject().put("fs.defaultFS", fileSystem);
    return list.toString();
  }
}
