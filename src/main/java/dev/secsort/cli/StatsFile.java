package dev.secsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.error.UsageException;
import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.storage.StagedFile;
import dev.secsort.internal.storage.Storage;
import dev.secsort.internal.storage.Target;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The file of {@code --stats}. It is written before the output is replaced, so that a full disk
 * fails the run while that is still true of it, and gets its name afterwards.
 */
final class StatsFile implements AutoCloseable {
  private final Target target;
  private final Workspace workspace;
  private @Nullable StagedFile staged;

  StatsFile(String path, JobOptions job) {
    target = Target.of(Option.STATS.flag(), path);
    Stream<String> others =
        Stream.concat(job.allInputs().stream(), Stream.of(job.output(), job.rejects()));
    if (others.anyMatch(other -> other != null && target.replaces(Storage.absolute(other)))) {
      throw new UsageException("--stats " + path + " is also an input, the output or the rejects");
    }
    workspace = Workspace.inProcess(Scratch.create(Scratch.parent(job.tempDir())));
  }

  void stage(SortSummary summary, double seconds) {
    String json =
        String.format(
            Locale.ROOT,
            """
            {
              "rowsRead": %d,
              "rowsWritten": %d,
              "rowsRejected": %d,
              "rowsDropped": %d,
              "groups": %d,
              "largestGroup": %d,
              "bytesSpilled": %d,
              "rightRows": %d,
              "rowsUnmatched": %d,
              "seconds": %.3f
            }
            """,
            summary.rowsRead(),
            summary.rowsWritten(),
            summary.rowsRejected(),
            summary.rowsDropped(),
            summary.groups(),
            summary.largestGroup(),
            summary.bytesSpilled(),
            summary.rightRows(),
            summary.rowsUnmatched(),
            seconds);
    staged = workspace.stage(target, out -> out.accept(ByteBuffer.wrap(json.getBytes(UTF_8))));
  }

  void publish() {
    Objects.requireNonNull(staged).publish();
  }

  @Override
  public void close() {
    workspace.close();
  }
}
