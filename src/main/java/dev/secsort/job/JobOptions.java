package dev.secsort.job;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file job as the user stated it: the options of the command line, not yet parsed. */
@AutoValue
@SuppressWarnings("AutoValueImmutableFields") // Guava is no dependency; callers pass List.of.
public abstract class JobOptions implements Serializable {
  private static final long serialVersionUID = 1;

  public static final long DEFAULT_MEMORY = 512L << 20;

  public abstract List<String> inputs();

  public abstract List<String> groupBy();

  public abstract List<String> orderBy();

  /** Each is {@code PATTERN} or {@code COLUMN=PATTERN}. */
  public abstract List<String> timeFormats();

  /** The first of {@link #timeFormats}, if there is one. */
  public final @Nullable String timeFormat() {
    return timeFormats().isEmpty() ? null : timeFormats().get(0);
  }

  public abstract List<String> nulls();

  public abstract @Nullable String decimalMark();

  public abstract @Nullable Boolean header();

  public abstract @Nullable String delimiter();

  public abstract List<String> fields();

  public abstract long skip();

  public abstract @Nullable String comment();

  public abstract boolean union();

  public abstract boolean ragged();

  public abstract boolean rowNames();

  public abstract @Nullable String quote();

  public abstract @Nullable String escape();

  public abstract @Nullable String outputDelimiter();

  public abstract @Nullable Boolean quotes();

  public abstract @Nullable String encoding();

  public abstract @Nullable String rejects();

  public abstract @Nullable String collect();

  public abstract List<String> columns();

  public abstract @Nullable String separator();

  public abstract @Nullable String template();

  public abstract boolean distinct();

  public abstract @Nullable Long head();

  public abstract @Nullable Long tail();

  public abstract List<String> add();

  public abstract List<String> summarize();

  public abstract boolean ties();

  public abstract @Nullable String join();

  public abstract @Nullable String direction();

  public abstract @Nullable String within();

  public abstract boolean inner();

  public abstract List<String> rightGroupBy();

  public abstract List<String> rightOrderBy();

  public abstract String output();

  public abstract boolean overwrite();

  public abstract long memory();

  public abstract @Nullable String tempDir();

  /** The inputs, and then the right side of a join. */
  public final List<String> allInputs() {
    return Stream.concat(inputs().stream(), Stream.ofNullable(join())).toList();
  }

  public abstract Builder toBuilder();

  public static Builder builder() {
    return new AutoValue_JobOptions.Builder()
        .inputs(List.of("-"))
        .groupBy(List.of())
        .orderBy(List.of())
        .timeFormats(List.of())
        .nulls(List.of())
        .columns(List.of())
        .fields(List.of())
        .skip(0)
        .union(false)
        .ragged(false)
        .rowNames(false)
        .distinct(false)
        .add(List.of())
        .summarize(List.of())
        .ties(false)
        .inner(false)
        .rightGroupBy(List.of())
        .rightOrderBy(List.of())
        .output("-")
        .overwrite(false)
        .memory(DEFAULT_MEMORY);
  }

  /** Starts from the defaults of the command line. */
  @AutoValue.Builder
  public abstract static class Builder {
    public abstract Builder inputs(List<String> value);

    public abstract Builder groupBy(List<String> value);

    public abstract Builder orderBy(List<String> value);

    public abstract Builder timeFormats(List<String> value);

    /** Sets {@link #timeFormats} to this one, or to none. */
    public final Builder timeFormat(@Nullable String value) {
      return timeFormats(Stream.ofNullable(value).toList());
    }

    public abstract Builder nulls(List<String> value);

    public abstract Builder decimalMark(@Nullable String value);

    public abstract Builder header(@Nullable Boolean value);

    public abstract Builder delimiter(@Nullable String value);

    public abstract Builder fields(List<String> value);

    public abstract Builder skip(long value);

    public abstract Builder comment(@Nullable String value);

    public abstract Builder union(boolean value);

    public abstract Builder ragged(boolean value);

    public abstract Builder rowNames(boolean value);

    public abstract Builder quote(@Nullable String value);

    public abstract Builder escape(@Nullable String value);

    public abstract Builder outputDelimiter(@Nullable String value);

    public abstract Builder quotes(@Nullable Boolean value);

    public abstract Builder encoding(@Nullable String value);

    public abstract Builder rejects(@Nullable String value);

    public abstract Builder collect(@Nullable String value);

    public abstract Builder columns(List<String> value);

    public abstract Builder separator(@Nullable String value);

    public abstract Builder template(@Nullable String value);

    public abstract Builder distinct(boolean value);

    public abstract Builder head(@Nullable Long value);

    public abstract Builder tail(@Nullable Long value);

    public abstract Builder add(List<String> value);

    public abstract Builder summarize(List<String> value);

    public abstract Builder ties(boolean value);

    public abstract Builder join(@Nullable String value);

    public abstract Builder direction(@Nullable String value);

    public abstract Builder within(@Nullable String value);

    public abstract Builder inner(boolean value);

    public abstract Builder rightGroupBy(List<String> value);

    public abstract Builder rightOrderBy(List<String> value);

    public abstract Builder output(String value);

    public abstract Builder overwrite(boolean value);

    public abstract Builder memory(long value);

    public abstract Builder tempDir(@Nullable String value);

    abstract JobOptions autoBuild();

    /** Copies the lists: a job is sent to workers, and a view of a list cannot be. */
    public final JobOptions build() {
      JobOptions given = autoBuild();
      return given.toBuilder()
          .inputs(List.copyOf(given.inputs()))
          .groupBy(List.copyOf(given.groupBy()))
          .orderBy(List.copyOf(given.orderBy()))
          .timeFormats(List.copyOf(given.timeFormats()))
          .nulls(List.copyOf(given.nulls()))
          .fields(List.copyOf(given.fields()))
          .columns(List.copyOf(given.columns()))
          .add(List.copyOf(given.add()))
          .summarize(List.copyOf(given.summarize()))
          .rightGroupBy(List.copyOf(given.rightGroupBy()))
          .rightOrderBy(List.copyOf(given.rightOrderBy()))
          .autoBuild();
    }
  }
}
