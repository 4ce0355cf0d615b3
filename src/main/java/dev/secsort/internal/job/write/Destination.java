package dev.secsort.internal.job.write;

import dev.secsort.error.SortException;
import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.storage.StagedFile;
import dev.secsort.internal.storage.Storage;
import dev.secsort.internal.storage.Target;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.JobOptions;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a job's results go, checked before any work is done.
 *
 * @param output a file, or a folder of parts if its path ends with a slash
 */
public record Destination(Target output, @Nullable Target rejects) implements Serializable {
  private static final String SUCCESS = "_SUCCESS";

  /** Our parts, and the checksum files that Hadoop's local file system puts beside them. */
  private static final Pattern EARLIER_RESULT =
      Pattern.compile("part-(\\d{5,9})|\\.(part-\\d{5,9}|_SUCCESS)\\.crc");

  public static Destination of(JobOptions options) {
    String name = options.output();
    Target output =
        name.endsWith("/") ? folder(name, options.overwrite()) : Target.of("--output", name);
    Target rejects = options.rejects() == null ? null : Target.of("--rejects", options.rejects());
    if (rejects != null
        && (rejects.replaces(output.path()) || (output.isStream() && rejects.equals(output)))) {
      throw new UsageException("--rejects " + rejects.name() + " is also the output");
    }
    return new Destination(output, rejects);
  }

  private static Target folder(String name, boolean overwrite) {
    Target.requirePlainName("--output", name);
    String path = Storage.absolute(name);
    try {
      if (Storage.isLocal(path) && Files.isRegularFile(Storage.localPath(path))) {
        throw new UsageException("--output " + name + ": Not a directory");
      }
      for (String file : overwrite ? List.<String>of() : Storage.list(path)) {
        if (!Storage.nameOf(file).startsWith(Workspace.HIDDEN_PREFIX)) {
          throw new UsageException(
              "--output "
                  + name
                  + " is not empty (it has "
                  + Messages.quote(Storage.nameOf(file))
                  + "); --overwrite replaces an earlier result there");
        }
      }
    } catch (IOException e) {
      throw SortException.cannot("write " + name, e);
    }
    return new Target(name, path, false);
  }

  public boolean isFolder() {
    return output.path().endsWith("/");
  }

  /** Where a part goes; a single file has only one. */
  public Target targetOf(int part) {
    return isFolder() ? inFolder(String.format(Locale.ROOT, "part-%05d", part)) : output;
  }

  private Target inFolder(String name) {
    return new Target(output.name() + name, output.path() + name, false);
  }

  /**
   * Puts staged parts in place. A folder has no {@code _SUCCESS} from before the first change until
   * after the last. A retried step may call this again.
   */
  void publish(List<StagedFile> parts, Workspace workspace) throws IOException {
    if (!isFolder()) {
      parts.get(0).publish();
      return;
    }
    if (StagedFile.arePublished(parts) && Storage.exists(inFolder(SUCCESS).path())) {
      return;
    }
    StagedFile success = workspace.stage(inFolder(SUCCESS), out -> {});
    Storage.delete(List.of(success.target().path()));
    List<String> stale = new ArrayList<>();
    for (String file : Storage.list(output.path())) {
      Matcher name = EARLIER_RESULT.matcher(Storage.nameOf(file));
      if (name.matches()
          && (name.group(1) == null || Integer.parseInt(name.group(1)) >= parts.size())) {
        stale.add(file);
      }
    }
    Storage.delete(stale);
    StagedFile.publishAll(parts);
    success.publish();
  }
}
