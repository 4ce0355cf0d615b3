package dev.secsort.cli;

import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.scratch.Scratch;
import dev.secsort.job.JobOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** The runners that {@code --runner} names, each with the Beam options that suit this job. */
enum Runner {
  DIRECT("org.apache.beam.runners.direct.DirectRunner"),
  SPARK("org.apache.beam.runners.spark.SparkRunner"),
  DATAFLOW("org.apache.beam.runners.dataflow.DataflowRunner");

  /** With less than this for each, more threads only shrink the ranges that fit. */
  private static final long MEMORY_A_THREAD = 32L << 20;

  private static final int NEWEST_JAVA_FOR_SPARK = 22;

  private final String className;

  Runner(String className) {
    this.className = className;
  }

  static Runner named(String name) {
    for (Runner runner : values()) {
      if (runner.name().equalsIgnoreCase(name)) {
        return runner;
      }
    }
    throw new UsageException(
        "--runner " + Messages.quote(name) + ": give direct, spark or dataflow");
  }

  PipelineOptions options(Settings settings, JobOptions job) {
    refuseBeamOption(settings, "runner", "use --runner direct, spark or dataflow before the --");
    refuseBeamOption(settings, "templateLocation", "a job is planned for one run on one input");
    Map<String, String> defaults = new LinkedHashMap<>();
    defaults.put("runner", className);
    defaults.put("appName", "secsort");
    switch (this) {
      case DIRECT -> addDirectDefaults(defaults, job);
      case SPARK -> addSparkDefaults(defaults, settings);
      case DATAFLOW -> requireProject(settings);
    }
    FileSystemDefaults.add(defaults, settings.paths());
    List<String> arguments = new ArrayList<>(settings.beamArguments());
    defaults.forEach(
        (name, value) -> {
          if (!settings.hasBeamOption(name)) {
            arguments.add("--" + name + "=" + value);
          }
        });
    try {
      return PipelineOptionsFactory.fromArgs(arguments.toArray(new String[0])).create();
    } catch (IllegalArgumentException e) {
      throw new UsageException("a Beam option is wrong: " + e.getMessage());
    }
  }

  private static void refuseBeamOption(Settings settings, String name, String why) {
    if (settings.hasBeamOption(name)) {
      throw new UsageException("Beam's --" + name + " cannot be set: " + why);
    }
  }

  private static void addDirectDefaults(Map<String, String> defaults, JobOptions job) {
    // The runner's loop spins on any idle thread of its pool, so there must be none to spare.
    long threads =
        Math.min(Runtime.getRuntime().availableProcessors(), job.memory() / MEMORY_A_THREAD);
    defaults.put("targetParallelism", Long.toString(Math.max(1, threads)));
    // These checks are for tests of a pipeline's code; they encode each element many times.
    defaults.put("enforceImmutability", "false");
    defaults.put("enforceEncodability", "false");
  }

  private static void addSparkDefaults(Map<String, String> defaults, Settings settings) {
    if (Runtime.version().feature() > NEWEST_JAVA_FOR_SPARK) {
      throw new UsageException(
          "Spark 3.5 does not run on Java "
              + Runtime.version().feature()
              + "; set JAVA_HOME to Java 17");
    }
    // A partition then streams from the shuffle, where otherwise it would be held on the heap.
    defaults.put("preferGroupByKeyToHandleHugeValues", "true");
    // Any bundle size gives the shuffle as many tasks as there are splits, not as there are cores.
    defaults.put("bundleSize", "1");
    defaults.put("enableSparkMetricSinks", "false");
    // Under spark-submit, that has chosen the master.
    if (System.getProperty("spark.master") == null && !settings.hasBeamOption("sparkMaster")) {
      // With local[*], Beam would stage the whole class path.
      defaults.put("sparkMaster", "local[" + Runtime.getRuntime().availableProcessors() + "]");
      setIfAbsent("spark.driver.host", "127.0.0.1");
      setIfAbsent("spark.driver.bindAddress", "127.0.0.1");
      setIfAbsent("spark.ui.enabled", "false");
      // The shuffle crosses no network, so compressing it would only cost time.
      setIfAbsent("spark.shuffle.compress", "false");
      setIfAbsent("spark.shuffle.spill.compress", "false");
      setIfAbsent("spark.shuffle.file.buffer", "256k");
      setIfAbsent("spark.local.dir", Scratch.parent(settings.text(Option.TEMP_DIR)).toString());
    }
  }

  private static void setIfAbsent(String property, String value) {
    System.getProperties().putIfAbsent(property, value);
  }

  /** Left out, Beam would run gcloud to guess them. */
  private static void requireProject(Settings settings) {
    if (!settings.hasBeamOption("project") || !settings.hasBeamOption("region")) {
      throw new UsageException("--runner dataflow needs -- --project=PROJECT --region=REGION");
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
