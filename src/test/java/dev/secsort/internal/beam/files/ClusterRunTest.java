package dev.secsort.internal.beam.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.secsort.SortFiles;
import dev.secsort.error.UsageException;
import dev.secsort.testing.Pipelines;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineResult.State;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.metrics.MetricResults;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.joda.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The driver of a cluster's job, against a runner whose answers each test chooses. */
class ClusterRunTest {
  private static Job job;

  @TempDir Path folder;
  private final List<String> notes = new ArrayList<>();

  /** Runs the pipeline only once it has been waited for in vain a few times. */
  public static final class Job implements PipelineResult {
    final Deque<Supplier<State>> vainWaits = new ArrayDeque<>();
    Runnable afterRunning = () -> {};
    boolean canCancel = true;
    State state = State.RUNNING;
    Pipeline pipeline;

    public String getJobId() {
      return "j7";
    }

    @Override
    public State waitUntilFinish() {
      if (!vainWaits.isEmpty()) {
        return vainWaits.remove().get();
      }
      state = DirectRunner.fromOptions(Pipelines.direct()).run(pipeline).waitUntilFinish();
      afterRunning.run();
      return state;
    }

    @Override
    public State waitUntilFinish(Duration duration) {
      return waitUntilFinish();
    }

    @Override
    public State getState() {
      return state;
    }

    @Override
    public State cancel() throws IOException {
      if (!canCancel) {
        throw new IOException("no route");
      }
      state = State.CANCELLED;
      return state;
    }

    @Override
    public MetricResults metrics() {
      throw new UnsupportedOperationException();
    }
  }

  public static final class Runner extends PipelineRunner<Job> {
    @SuppressWarnings("unused") // Beam calls it.
    public static Runner fromOptions(PipelineOptions options) {
      return new Runner();
    }

    @Override
    public Job run(Pipeline pipeline) {
      job.pipeline = pipeline;
      return job;
    }
  }

  @BeforeEach
  void prepare() throws IOException {
    job = new Job();
    Files.writeString(folder.resolve("in"), "b\t2\na\t1\n");
    Files.writeString(folder.resolve("out"), "earlier");
  }

  private SortFiles sort() {
    return SortFiles.from(folder + "/in").withHeader(false).to(folder + "/out");
  }

  private void run() {
    PipelineOptions options = PipelineOptionsFactory.create();
    options.setRunner(Runner.class);
    sort().run(options, notes::add);
  }

  private static Supplier<State> failing(Exception cause) {
    return () -> {
      throw new IllegalStateException("the wait failed", cause);
    };
  }

  @Test
  void aJobIsWaitedForThroughLostContact() throws IOException {
    job.vainWaits.addAll(List.of(() -> null, failing(new IOException("no route"))));

    run();

    assertThat(folder.resolve("out")).hasContent("a\t1\nb\t2\n");
    assertThat(notes)
        .contains("submitted as job j7", "lost contact with job j7; still waiting for it");
    assertThat(Pipelines.list(folder)).containsExactly("in", "out");
  }

  @Test
  void aJobThatIsNoLongerWaitedForIsCancelled() throws IOException {
    job.vainWaits.add(failing(new InterruptedException()));

    assertThatThrownBy(this::run).hasMessage("the wait failed");

    assertThat(notes).contains("job j7 was cancelled");
    assertThat(Pipelines.list(folder)).containsExactly("in", "out");
  }

  @Test
  void aJobThatCannotBeCancelledIsNamedAndKeepsItsWorkspace() throws IOException {
    job.vainWaits.add(failing(new InterruptedException()));
    job.canCancel = false;

    assertThatThrownBy(this::run)
        .hasMessageContainingAll(
            "job j7 could not be cancelled", "no route", folder + "/.secsort-");

    assertThat(folder.resolve(Pipelines.list(folder).get(0)).resolve("plan")).exists();
  }

  @Test
  void aStagedFileThatHasGoneIsNotTakenForPublished() {
    job.afterRunning =
        () -> {
          File workspace = folder.toFile().listFiles(File::isDirectory)[0];
          assertThat(workspace.listFiles((parent, name) -> name.startsWith("result"))[0].delete())
              .isTrue();
        };

    assertThatThrownBy(this::run).hasMessageContaining("a staged file was deleted");

    assertThat(folder.resolve("out")).hasContent("earlier");
  }

  @Test
  void aUsersPipelineIsRefusedUnderSparkSpeculation() throws IOException {
    Pipeline pipeline =
        Pipeline.create(
            PipelineOptionsFactory.fromArgs(
                    "--runner=SparkRunner", "--sparkMaster=spark://127.0.0.1:1")
                .create());
    System.setProperty("spark.speculation", "true");
    try {
      assertThatThrownBy(() -> pipeline.apply(sort()))
          .isInstanceOf(UsageException.class)
          .hasMessageContaining("spark.speculation");
    } finally {
      System.clearProperty("spark.speculation");
    }
    assertThat(Pipelines.list(folder)).containsExactly("in", "out");
  }
}
