package dev.secsort.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.secsort.SecondarySort;
import dev.secsort.SortFiles;
import dev.secsort.error.SortException;
import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.job.JobOptions;
import dev.secsort.testing.Pipelines;
import dev.secsort.testing.RandomJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.KV;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real DataflowRunner and Beam's real gs:// code, against stand-ins for their services. */
class DataflowTest {
  @TempDir Path folder;
  private StandInCloud cloud;
  private Map<String, byte[]> bucket;

  @BeforeEach
  void start() throws IOException {
    cloud = new StandInCloud();
    bucket = cloud.storage.objects;
  }

  @AfterEach
  void noWorkFileIsLeft() {
    cloud.close();
    assertThat(bucket.keySet()).noneMatch(name -> name.contains(".secsort"));
  }

  private PipelineOptions options(String runner, String... more) throws IOException {
    List<String> all = new ArrayList<>(cloud.options());
    all.add("--runner=" + runner);
    all.add("--filesToStage=" + Files.writeString(folder.resolve("staged.jar"), "classes"));
    all.addAll(List.of(more));
    return PipelineOptionsFactory.fromArgs(all.toArray(String[]::new)).create();
  }

  private String text(String name) {
    return new String(bucket.get(name), UTF_8);
  }

  @Test
  void theGraphIsBuiltWithNoService() throws IOException {
    bucket.put("in", "a\t1\n".getBytes(UTF_8));
    Path template = folder.resolve("template");
    Pipeline pipeline =
        Pipeline.create(
            options(
                "DataflowRunner",
                "--templateLocation=" + template,
                "--pathValidatorClass=org.apache.beam.sdk.extensions.gcp.storage.NoopPathValidator"));
    pipeline.apply("Files", SortFiles.from("gs://bucket/in").to("gs://bucket/out"));
    pipeline.apply(Create.of(KV.of("k", KV.of(1, "v")))).apply(SecondarySort.values());

    pipeline.run();

    assertThat(cloud.jobs).isEmpty();
    assertThat(
            new ObjectMapper()
                .readTree(template.toFile()).findValues("user_name").stream()
                    .map(name -> name.path("value").asText()))
        .containsSubsequence(
            "Files/ReadAndEncode",
            "Files/GroupByPartition",
            "Files/FinishAndFormat",
            "Files/CleanUp")
        .contains("SecondarySort/GroupBlocks")
        .anyMatch(name -> name.startsWith("Files/SortBlocks"));
    bucket.clear(); // The job never ran, so its plan is still there.
  }

  @ParameterizedTest
  @CsvSource({
    "DataflowRunner, 3, out",
    "DataflowRunner, 6, out/",
    "DirectRunner, 9, out",
    "DirectRunner, 14, out/"
  })
  void aJobGivesTheOraclesAnswer(String runner, long seed, String output) throws IOException {
    RandomJob job = new RandomJob(seed, folder);
    List<String> inputs = job.options().build().inputs();
    for (int i = 0; i < inputs.size(); i++) {
      bucket.put(
          "in/" + i + Path.of(inputs.get(i)).getFileName(),
          Files.readAllBytes(Path.of(inputs.get(i))));
    }
    bucket.put("in/_SUCCESS", "not data".getBytes(UTF_8));
    job.options().inputs(List.of("gs://bucket/in")).output("gs://bucket/" + output);

    job.runAndCheckCounts(options(runner));

    String rows =
        bucket.keySet().stream()
            .filter(name -> name.matches("out(/part-.*)?"))
            .map(name -> text(name).substring(job.expectedHeader().length()))
            .collect(joining());
    assertThat(job.expectedHeader() + rows).isEqualTo(job.expected());
    assertThat(bucket.containsKey("out/_SUCCESS")).isEqualTo(output.endsWith("/"));
    assertThat(cloud.jobs).hasSize(runner.equals("DataflowRunner") ? 1 : 0);
    assertThat(bucket.keySet().stream().anyMatch(name -> name.startsWith("temp/staging/staged")))
        .isEqualTo(runner.equals("DataflowRunner"));
  }

  @Test
  void aBadRowGivesTheSamePlainMessageAsLocally() throws IOException {
    bucket.put("in", "a\t1\nb\tx\n".getBytes(UTF_8));
    SortFiles job =
        SortFiles.from("gs://bucket/in")
            .withHeader(false)
            .withOrderBy("2:number")
            .to("gs://bucket/out/");
    PipelineOptions options = options("DataflowRunner");

    assertThatThrownBy(() -> job.run(options))
        .isInstanceOf(SortException.class)
        .hasMessage(
            "gs://bucket/in:2: 'x' in column 2 is not a number; if it means no value, state --null x");
    assertThat(bucket.keySet()).noneMatch(name -> name.startsWith("out"));
  }

  @Test
  void aRefusedSubmissionGivesTheServicesReason() throws IOException {
    bucket.put("in", "a\t1\n".getBytes(UTF_8));
    cloud.refusesJobs = true;
    PipelineOptions options = options("DataflowRunner");

    assertThatThrownBy(() -> SortFiles.from("gs://bucket/in").to("gs://bucket/out").run(options))
        .hasMessageContaining("Dataflow is not enabled");
  }

  @Test
  void theJobsIdIsNotedAndSortValuesLeavesNoFileOnAWorker() throws IOException {
    bucket.put("in", ("a\t" + "x".repeat(100) + "\n").repeat(40_000).getBytes(UTF_8));
    Path worker = Files.createDirectory(folder.resolve("worker"));
    cloud.fusesSteps = true;
    List<String> notes = new CopyOnWriteArrayList<>();
    FileTime untouched = FileTime.fromMillis(0);
    Files.setLastModifiedTime(worker, untouched);

    SortFiles.from("gs://bucket/in")
        .withHeader(false)
        .withMemoryBytes(1 << 20)
        .withTempDir(worker.toString())
        .to("gs://bucket/out")
        .run(options("DataflowRunner"), notes::add);

    assertThat(bucket.get("out")).isEqualTo(bucket.get("in"));
    assertThat(notes).contains("submitted as job job-1");
    assertThat(Files.getLastModifiedTime(worker)).isNotEqualTo(untouched);
    assertThat(worker).isEmptyDirectory();
  }

  @Test
  void aFolderThatIsOnlyHalfReplacedIsNotMarkedAsASuccess() throws IOException {
    bucket.put("in", "a\t1\nb\t2\n".getBytes(UTF_8));
    bucket.put("out/_SUCCESS", new byte[0]);
    cloud.storage.refusedCopy = "part-00001";
    JobOptions job =
        JobOptions.builder()
            .inputs(List.of("gs://bucket/in"))
            .output("gs://bucket/out/")
            .overwrite(true)
            .build();
    PipelineOptions options = options("DirectRunner");

    assertThatThrownBy(() -> Pipelines.run(job, new Tuning(4, 4, 4, 99, 1), options))
        .hasMessageContaining("cannot write gs://bucket/out/");
    assertThat(bucket).containsKey("out/part-00000").doesNotContainKey("out/_SUCCESS");
  }
}
