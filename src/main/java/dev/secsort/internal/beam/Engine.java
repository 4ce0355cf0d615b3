package dev.secsort.internal.beam;

import dev.secsort.internal.job.plan.Placement;
import java.util.Optional;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * What a job needs to know of its runner. Runners are told apart by name, and their options read by
 * reflection, because the library depends on none of them.
 *
 * @param threads how many tasks are taken to share one process's memory
 * @param seesLocalFiles workers may have the same local paths as the driver, as on a shared mount
 * @param speculates a slow task may be given a second copy that runs at the same time
 */
public record Engine(Placement placement, int threads, boolean seesLocalFiles, boolean speculates) {
  /** A worker's cores cannot be known ahead; this many is usual for an executor. */
  public static final int TASKS_A_WORKER = 4;

  private static final String RUNNERS = "org.apache.beam.runners.";

  private static final String SPECULATION = "spark.speculation";

  public static Engine of(PipelineOptions options) {
    String runner = options.getRunner().getName();
    if (runner.equals(RUNNERS + "direct.DirectRunner")) {
      int threads = (Integer) option(options, "direct.DirectOptions", "getTargetParallelism");
      return new Engine(Placement.DIRECT, threads, true, false);
    } else if (isSpark(options) && sparkMaster(options).matches("local(\\[.*\\])?")) {
      return new Engine(
          Placement.LOCAL_ENGINE, Runtime.getRuntime().availableProcessors(), true, false);
    }
    return new Engine(
        Placement.CLUSTER,
        TASKS_A_WORKER,
        !runner.startsWith(RUNNERS + "dataflow."),
        isSpark(options) && sparkSpeculates(options));
  }

  /** The id by which the service knows a job, where it has one, as Dataflow does. */
  public static Optional<String> jobIdOf(PipelineResult result) {
    try {
      return Optional.ofNullable(result.getClass().getMethod("getJobId").invoke(result))
          .map(String::valueOf);
    } catch (ReflectiveOperationException e) {
      return Optional.empty();
    }
  }

  /**
   * Whether the runner is Spark, and can sort a stateful DoFn's input, as with a bundle size it
   * cannot.
   */
  public static boolean canStreamSparkState(PipelineOptions options) {
    return isSpark(options)
        && (Long) option(options, "spark.SparkPipelineOptions", "getBundleSize") <= 0;
  }

  private static boolean isSpark(PipelineOptions options) {
    return options.getRunner().getName().matches(".*\\.runners\\.spark\\.(Test)?SparkRunner");
  }

  /** The master that spark-submit sets wins over Beam's option, as it does in the runner. */
  private static String sparkMaster(PipelineOptions options) {
    if ((Boolean) option(options, "spark.SparkPipelineOptions", "getUsesProvidedSparkContext")) {
      return "provided";
    }
    Object stated = option(options, "spark.SparkPipelineOptions", "getSparkMaster");
    return System.getProperty("spark.master", String.valueOf(stated));
  }

  /** A context that Beam makes takes its settings from the system's properties. */
  private static boolean sparkSpeculates(PipelineOptions options) {
    Object context = option(options, "spark.SparkContextOptions", "getProvidedSparkContext");
    if (context == null) {
      return Boolean.parseBoolean(System.getProperty(SPECULATION, "").strip());
    }
    try {
      Object settings = context.getClass().getMethod("getConf").invoke(context);
      return (Boolean)
          settings
              .getClass()
              .getMethod("getBoolean", String.class, boolean.class)
              .invoke(settings, SPECULATION, false);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read the settings of this version of Spark", e);
    }
  }

  private static Object option(PipelineOptions options, String type, String getter) {
    try {
      Class<? extends PipelineOptions> optionsType =
          Class.forName(RUNNERS + type, true, options.getRunner().getClassLoader())
              .asSubclass(PipelineOptions.class);
      return optionsType.getMethod(getter).invoke(options.as(optionsType));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this version of the runner has no " + getter, e);
    }
  }
}
