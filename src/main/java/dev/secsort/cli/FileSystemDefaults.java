package dev.secsort.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.secsort.error.UsageException;
import dev.secsort.internal.storage.HadoopStore;
import dev.secsort.internal.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The Beam options that make remote file systems work with no set-up, and stay quiet if unused. */
final class FileSystemDefaults {
  private static final String AWS_MODULE = "org/apache/beam/sdk/io/aws2/options/AwsOptions.class";
  private static final String HADOOP_MODULE =
      "org/apache/beam/sdk/io/hdfs/HadoopFileSystemOptions.class";

  /** Later ones have dropped the call by which Hadoop 3.3 learns who the user is. */
  private static final int NEWEST_JAVA_FOR_HADOOP = 22;

  /** A default file system that has no scheme, or one that Beam serves without Hadoop. */
  private static final Pattern NOT_FOR_HADOOP = Pattern.compile("(file|gs|s3):.*|(?!.*://).*");

  private FileSystemDefaults() {}

  static void add(Map<String, String> defaults, List<String> paths) {
    add(defaults, paths, System.getenv(), Runtime.version().feature());
  }

  static void add(
      Map<String, String> defaults, List<String> paths, Map<String, String> environment, int java) {
    // With no region, every process would ask a metadata server for one, even with no S3 path.
    if (paths.stream().noneMatch(path -> path.startsWith("s3://")) && isPresent(AWS_MODULE)) {
      defaults.put("awsRegion", "unused");
    }
    Optional<String> onHadoop = paths.stream().filter(Storage::hasHadoopScheme).findFirst();
    if (onHadoop.isPresent() && java > NEWEST_JAVA_FOR_HADOOP) {
      throw new UsageException(
          onHadoop.get()
              + ": Hadoop's client does not run on Java "
              + java
              + "; set JAVA_HOME to Java 17");
    }
    List<String> folders = new ArrayList<>();
    for (String variable : List.of("YARN_CONF_DIR", "HADOOP_CONF_DIR")) {
      folders.addAll(List.of(environment.getOrDefault(variable, "").split(":", -1)));
    }
    folders.removeIf(String::isEmpty);
    if (!folders.isEmpty() && isPresent(HADOOP_MODULE)) {
      defaults.put("hdfsConfiguration", hadoopSettings(folders));
    }
  }

  private static boolean isPresent(String module) {
    return FileSystemDefaults.class.getClassLoader().getResource(module) != null;
  }

  /** Left to read these itself, Beam fails on two folders, or on a default that it also serves. */
  private static String hadoopSettings(List<String> folders) {
    ArrayNode list = JsonNodeFactory.instance.arrayNode();
    ObjectNode settings = list.addObject();
    HadoopStore.settingsIn(folders).forEach(settings::put);
    for (String name : List.of("fs.defaultFS", "fs.default.name")) {
      if (NOT_FOR_HADOOP.matcher(settings.path(name).asText()).matches()) {
        settings.remove(name);
      }
    }
    return list.toString();
  }
}
