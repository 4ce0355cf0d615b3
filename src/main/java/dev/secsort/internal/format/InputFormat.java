package dev.secsort.internal.format;

import dev.secsort.job.JobListener;
import java.util.List;

/** A way to read files as tables. */
public interface InputFormat {
  /**
   * Looks at the top of files that hold one table between them.
   *
   * @param columns those that the user has named, which help to find a header
   * @param expectsHeader the user has said or implied that there is one
   */
  Table survey(
      List<InputFile> files, List<Column> columns, boolean expectsHeader, JobListener listener);
}
