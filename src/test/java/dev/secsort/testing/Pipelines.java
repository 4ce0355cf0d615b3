package dev.secsort.testing;

import dev.secsort.internal.beam.files.Driver;
import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** Options for tests. DirectRunner's own checks stay on in all of them. */
public final class Pipelines {
  private Pipelines() {}

  public static PipelineOptions direct() {
    DirectOptions options = PipelineOptionsFactory.as(DirectOptions.class);
    options.setRunner(DirectRunner.class);
    options.setTargetParallelism(2);
    return options;
  }

  /** Spark with none of the options that the command line sets. */
  public static PipelineOptions spark(String runner) {
    return PipelineOptionsFactory.fromArgs(
            "--runner=" + runner, "--sparkMaster=local[2]", "--enableSparkMetricSinks=false")
        .create();
  }

  /** Runs a file job with sizes that the planner would not choose. */
  public static SortSummary run(JobOptions job, Tuning tuning, PipelineOptions options) {
    return Driver.run(job, tuning, options, note -> {});
  }

  /** The names in a folder, in order. */
  public static List<String> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
