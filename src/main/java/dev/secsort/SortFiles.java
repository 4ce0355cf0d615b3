package dev.secsort;

import dev.secsort.internal.beam.Engine;
import dev.secsort.internal.beam.files.Driver;
import dev.secsort.internal.beam.files.Launch;
import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.slf4j.LoggerFactory;

/**
 * Sorts delimited text files: groups their rows by some columns and orders each group by others.
 *
 * <p>The output is in total order, rows that tie keep their input order, and the bytes are the same
 * on every runner. Memory is bounded however large a group is. The output appears whole or not at
 * all, and only after the counts and checksums of rows in and out agree.
 *
 * <pre>{@code
 * PCollection<SortSummary> done =
 *     pipeline.apply(
 *         SortFiles.from("months.tsv")
 *             .withGroupBy("year")
 *             .withOrderBy("month:number")
 *             .withCollect("month")
 *             .to("years.tsv"));
 * }</pre>
 *
 * <p>The input is sampled when the transform is applied, so it must exist by then, and the pipeline
 * can be run once. A wrong option or column is then a {@link dev.secsort.error.UsageException}; bad
 * data, then or in the run, is a {@link dev.secsort.error.SortException}. Each method is the
 * command line's option of the same name, and returns a new transform.
 */
public final class SortFiles extends PTransform<PBegin, PCollection<SortSummary>> {
  private static final long serialVersionUID = 1;
  private static final JobListener LOG =
      note -> LoggerFactory.getLogger(SortFiles.class).info(note);

  private final JobOptions job;

  private SortFiles(JobOptions job) {
    this.job = job;
  }

  /** Reads files, globs and folders, in this order. */
  public static SortFiles from(String... inputs) {
    return of(JobOptions.builder().inputs(List.of(inputs)).build());
  }

  /** The job with all its options given at once. */
  public static SortFiles of(JobOptions job) {
    return new SortFiles(job);
  }

  /** Writes a file, or a folder of parts if the path ends with a slash. */
  public SortFiles to(String output) {
    return of(job.toBuilder().output(output).build());
  }

  /** The primary keys, each as {@code COLUMN[:TYPE][:desc][:nulls-first|:nulls-last]}. */
  public SortFiles withGroupBy(String... keys) {
    return of(job.toBuilder().groupBy(List.of(keys)).build());
  }

  /** The order inside a group, written as for {@link #withGroupBy}. */
  public SortFiles withOrderBy(String... keys) {
    return of(job.toBuilder().orderBy(List.of(keys)).build());
  }

  /**
   * java.time patterns, for times that their values do not settle. {@code "born=d/M/yy"} is for one
   * column, and a pattern alone is for all others.
   */
  public SortFiles withTimeFormat(String... patterns) {
    return of(job.toBuilder().timeFormats(List.of(patterns)).build());
  }

  /** Texts that stand for no value, in columns of any type. */
  public SortFiles withNulls(String... texts) {
    return of(job.toBuilder().nulls(List.of(texts)).build());
  }

  /** {@code '.'} or {@code ','}, for numbers that their values do not settle. */
  public SortFiles withDecimalMark(char mark) {
    return of(job.toBuilder().decimalMark(String.valueOf(mark)).build());
  }

  /** Whether each file has a header. Naming a column implies one. */
  public SortFiles withHeader(boolean hasHeader) {
    return of(job.toBuilder().header(hasHeader).build());
  }

  /** One character, {@code "tab"} or {@code "whitespace"}; by default it is detected. */
  public SortFiles withDelimiter(String delimiter) {
    return of(job.toBuilder().delimiter(delimiter).build());
  }

  /** Whether RFC 4180 quoting applies; by default it does, except with tabs and whitespace. */
  public SortFiles withQuotes(boolean quotes) {
    return of(job.toBuilder().quotes(quotes).build());
  }

  /** The input's encoding. The output is then UTF-8. */
  public SortFiles withEncoding(String charset) {
    return of(job.toBuilder().encoding(charset).build());
  }

  /** Sends bad rows to a CSV file, where otherwise the first one fails the run. */
  public SortFiles withRejects(String file) {
    return of(job.toBuilder().rejects(file).build());
  }

  /** Writes one line a group: its keys, then this column or template of each row, joined. */
  public SortFiles withCollect(String columnOrTemplate) {
    return of(job.toBuilder().collect(columnOrTemplate).build());
  }

  /** What joins collected items; by default a comma. */
  public SortFiles withSeparator(String separator) {
    return of(job.toBuilder().separator(separator).build());
  }

  /** Writes only these columns. */
  public SortFiles withColumns(String... columns) {
    return of(job.toBuilder().columns(List.of(columns)).build());
  }

  /** Writes each row as this text, with {@code {COLUMN}} filled in. */
  public SortFiles withTemplate(String template) {
    return of(job.toBuilder().template(template).build());
  }

  /** Of rows that tie on all keys and would be written the same, keeps the first. */
  public SortFiles withDistinct() {
    return of(job.toBuilder().distinct(true).build());
  }

  /** Keeps the first rows of each group. */
  public SortFiles withHead(long rows) {
    return of(job.toBuilder().head(rows).build());
  }

  /** Keeps the last rows of each group. */
  public SortFiles withTail(long rows) {
    return of(job.toBuilder().tail(rows).build());
  }

  /** With a limit, also keeps the rows that tie with the last one kept. */
  public SortFiles withTies() {
    return of(job.toBuilder().ties(true).build());
  }

  /** Appends a column to each row for each {@code NAME=FUNCTION}, such as {@code r=rank()}. */
  public SortFiles withAdd(String... columns) {
    return of(job.toBuilder().add(List.of(columns)).build());
  }

  /** Writes one row a group: its keys, then a column for each {@code NAME=FUNCTION}. */
  public SortFiles withSummarize(String... columns) {
    return of(job.toBuilder().summarize(List.of(columns)).build());
  }

  /**
   * Follows each row with its match in a file, glob or folder: the last row of its group at or
   * before it by the order key or, with no order key, the only one.
   */
  public SortFiles withJoin(String right) {
    return of(job.toBuilder().join(right).build());
  }

  /**
   * Where a join looks: {@code "backward"}, which is the default, {@code "forward"} or {@code
   * "nearest"}.
   */
  public SortFiles withDirection(String direction) {
    return of(job.toBuilder().direction(direction).build());
  }

  /** A join takes no match further away than this gap, such as {@code "5s"}. */
  public SortFiles withWithin(String gap) {
    return of(job.toBuilder().within(gap).build());
  }

  /** A join drops the rows that have no match. */
  public SortFiles withInner() {
    return of(job.toBuilder().inner(true).build());
  }

  /** The group keys' columns on a join's right side, where they differ. */
  public SortFiles withRightGroupBy(String... keys) {
    return of(job.toBuilder().rightGroupBy(List.of(keys)).build());
  }

  /** The order key's column on a join's right side, where it differs. */
  public SortFiles withRightOrderBy(String key) {
    return of(job.toBuilder().rightOrderBy(List.of(key)).build());
  }

  /** Replaces an earlier result in the output folder. */
  public SortFiles withOverwrite() {
    return of(job.toBuilder().overwrite(true).build());
  }

  /** The sort memory of one process; by default 512 MB. */
  public SortFiles withMemoryBytes(long bytes) {
    return of(job.toBuilder().memory(bytes).build());
  }

  /** A folder for scratch files, on each machine that does the work. */
  public SortFiles withTempDir(String folder) {
    return of(job.toBuilder().tempDir(folder).build());
  }

  /** Gives one summary, once the output is in place. */
  @Override
  public PCollection<SortSummary> expand(PBegin begin) {
    return new Launch(job, Engine.of(begin.getPipeline().getOptions()), Tuning.AUTOMATIC)
        .expand(begin, LOG);
  }

  /**
   * Runs this as a pipeline of its own, and waits for it. Failures are thrown as they are, not
   * wrapped by the runner, and a cluster's work files are cleared after a failure too.
   */
  public SortSummary run(PipelineOptions options) {
    return run(options, LOG);
  }

  /** The same, with notes and progress going to a listener. */
  public SortSummary run(PipelineOptions options, JobListener listener) {
    return Driver.run(job, Tuning.AUTOMATIC, options, listener);
  }
}
