package dev.secsort.internal.beam.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.secsort.error.SortException;
import dev.secsort.internal.beam.Engine;
import dev.secsort.internal.format.GroupWriter;
import dev.secsort.internal.format.OutputFormat;
import dev.secsort.internal.group.GroupOperator;
import dev.secsort.internal.group.OperatorChain;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.internal.sort.Records;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.storage.SectionWriter;
import dev.secsort.job.JobOptions;
import dev.secsort.testing.Pipelines;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real runs, with one more operator slipped in that watches the sorted records, or spoils one. */
class AccountingTest {
  private static final int ROWS = 20_000;

  @TempDir Path folder;

  /** Nine rows in ten have one group key, and all of those tie. */
  private JobOptions.Builder hotKey() throws IOException {
    List<String> rows =
        IntStream.range(0, ROWS)
            .mapToObj(row -> (row % 10 == 0 ? "k" + row : "hot") + "\t7\tx" + row)
            .toList();
    return JobOptions.builder()
        .inputs(List.of(Files.write(folder.resolve("in"), rows).toString()))
        .header(false)
        .output(Files.writeString(folder.resolve("out"), "earlier").toString());
  }

  /** The extra operator comes first or last. */
  private static void run(JobOptions job, GroupOperator extra, boolean isFirst) {
    PipelineOptions options = Pipelines.direct();
    Tuning small = new Tuning(50_000, 20_000, Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);
    Pipeline pipeline = Pipeline.create(options);
    try (Run planned = new Launch(job, Engine.of(options), small).plan(note -> {})) {
      OperatorChain chain = planned.plan().operators();
      List<GroupOperator> operators = new ArrayList<>(chain.operators());
      operators.add(isFirst ? 0 : operators.size(), extra);
      run(
          pipeline,
          planned,
          new OperatorChain(operators, chain.thinning(), chain.fieldsRead(), chain.summarizes()),
          planned.plan().output());
    }
  }

  private static void run(
      Pipeline pipeline, Run planned, OperatorChain operators, OutputFormat output) {
    Plan plan = planned.plan();
    Plan changed =
        new Plan(
            plan.options(),
            plan.placement(),
            plan.input(),
            operators,
            output,
            plan.layout(),
            plan.splits(),
            plan.boundaries(),
            plan.seams());
    Run run = new Run(changed, planned.destination(), planned.environment(), note -> {});
    new FileJob(run, false).expand(pipeline.begin());
    run.environment().run(pipeline, note -> {});
    assertThat(run.publish()).isPresent();
  }

  /** Hands on one record so many times, perhaps with a bit of its key flipped. */
  private static GroupOperator spoiler(int copies, boolean damages) {
    AtomicInteger seen = new AtomicInteger();
    return (next, bench) ->
        (bytes, record) -> {
          boolean isChosen = seen.incrementAndGet() == ROWS / 2;
          bytes[Records.payloadStart(bytes, record) - 1] ^= (byte) (isChosen && damages ? 1 : 0);
          for (int copy = 0; copy < (isChosen ? copies : 1); copy++) {
            next.accept(bytes, record);
          }
        };
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 | false | plain | lost or repeated on the way: 20000 were read, and 19999
          2 | false | plain | lost or repeated on the way: 20000 were read, and 20001
          1 | true  | plain | the checksums in and out differ
          0 | false | add   | 20000 were read, and 19999
          1 | true  | add   | the checksums in and out differ
          0 | false | join  | 40000 were read, and 39999
          1 | true  | join  | the checksums in and out differ
          """)
  void aRowThatIsLostRepeatedOrDamagedFailsTheRun(
      int copies, boolean damages, String kind, String message) throws IOException {
    JobOptions.Builder job = hotKey().groupBy(List.of("1")).orderBy(List.of("2"));
    job.add(kind.equals("add") ? List.of("n=row_number()") : List.of());
    // The hot key's right rows are sorted first, so it is one of those that is spoiled.
    job.join(kind.equals("join") ? folder.resolve("in").toString() : null);

    assertThatThrownBy(() -> run(job.build(), spoiler(copies, damages), kind.equals("join")))
        .isInstanceOf(SortException.class)
        .hasMessageContaining(message);

    assertThat(folder.resolve("out")).hasContent("earlier");
    assertThat(Pipelines.list(folder)).containsExactly("in", "out");
  }

  /** The group's text is not in its records' payloads, and is rebuilt from their keys. */
  @Test
  void textThatIsRebuiltWronglyFailsTheRun() throws IOException {
    PipelineOptions options = Pipelines.direct();
    Pipeline pipeline = Pipeline.create(options);
    try (Run planned =
        new Launch(hotKey().build(), Engine.of(options), Tuning.AUTOMATIC).plan(note -> {})) {
      OutputFormat real = planned.plan().output();
      InvocationHandler misspelling =
          (proxy, method, arguments) ->
              method.getName().equals("newWriter")
                  ? misspelling(real.newWriter((SectionWriter) arguments[0]))
                  : method.invoke(real, arguments);
      OutputFormat faulty = proxyOf(OutputFormat.class, misspelling);

      assertThatThrownBy(() -> run(pipeline, planned, planned.plan().operators(), faulty))
          .hasMessageContaining("the checksums in and out differ");
    }
    assertThat(folder.resolve("out")).hasContent("earlier");
  }

  /** Opens each group from a copy of its record, with another first letter. */
  private static GroupWriter misspelling(GroupWriter real) {
    return proxyOf(
        GroupWriter.class,
        (proxy, method, arguments) -> {
          if (method.getName().equals("openGroup")) {
            int record = (Integer) arguments[1];
            byte[] copy = Arrays.copyOfRange((byte[]) arguments[0], record, record + 200);
            copy[Records.keyStart(copy, 0) + 1] = 'z';
            return method.invoke(real, copy, 0);
          }
          return method.invoke(real, arguments);
        });
  }

  private static <T> T proxyOf(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aHotKeyIsSpreadOverTasksForSortingAndForComputing(boolean computes) throws IOException {
    Queue<RowCount> shares = new ConcurrentLinkedQueue<>();
    GroupOperator watcher =
        (next, bench) -> {
          RowCount share = new RowCount();
          shares.add(share);
          return (bytes, record) -> {
            share.accept(bytes, record);
            next.accept(bytes, record);
          };
        };

    run(
        hotKey().add(computes ? List.of("total=running_sum(2)") : List.of()).build(),
        watcher,
        false);

    assertThat(shares.stream().mapToLong(RowCount::rows).sum()).isEqualTo(ROWS);
    assertThat(shares.stream().mapToLong(RowCount::rows).max().orElseThrow())
        .isLessThan(ROWS * 2 / 3);
  }
}
