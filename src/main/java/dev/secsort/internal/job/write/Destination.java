package dev.secsort.internal.job.write;

import dev.secsort.error.SortException;
import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.storage.InputFinder;
import dev.secsort.internal.storage.OutputNames;
import dev.secsort.internal.storage.PartFolder;
import dev.secsort.internal.storage.StagedFile;
import dev.secsort.internal.storage.Storage;
import dev.secsort.internal.storage.Target;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.JobOptions;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a job's results go, checked before any work is done.
 *
 * @param output a file, or a folder of parts if its path ends with a slash
 */
public record Destination(Target output, @Nullable Target rejects) implements Serializable {
  public static Destination of(JobOptions options) {
    String name = options.output();
    Target output = name.endsWith("/") ? folder(name, options.overwrite()) : file("--output", name);
    Target rejects = options.rejects() == null ? null : file("--rejects", options.rejects());
    if (rejects != null
        && (rejects.replaces(output.path()) || (output.isStream() && rejects.equals(output)))) {
      throw new UsageException("--rejects " + rejects.name() + " is also the output");
    }
    return new Destination(output, rejects);
  }

  private static Target file(String option, String name) {
    Target target = Target.of(option, name);
    try {
      if (!Storage.isLocal(name) && (name.endsWith("/") || Storage.isFolder(name))) {
        throw Target.isADirectory(option, name);
      }
    } catch (IOException e) {
      throw SortException.cannot("write " + name, e);
    }
    return target;
  }

  private static Target folder(String name, boolean overwrite) {
    OutputNames.requireKept("--output", name);
    String path = Storage.absolute(name);
    String asFile = path.substring(0, path.length() - 1);
    try {
      if (!Storage.isFolder(path) && Storage.exists(asFile)) {
        throw new UsageException("--output " + name + ": Not a directory");
      }
      List<String> held =
          Storage.list(path).stream()
              .map(entry -> entry.substring(path.length()))
              .filter(entry -> !entry.startsWith(Workspace.HIDDEN_PREFIX))
              .sorted()
              .toList();
      requireReplaceable(name, held, overwrite);
    } catch (IOException e) {
      throw SortException.cannot("write " + name, e);
    }
    return new Target(name, path, false);
  }

  private static void requireReplaceable(String name, List<String> held, boolean overwrite) {
    Optional<String> foreign = held.stream().filter(PartFolder::isForeignPart).findFirst();
    if (foreign.isPresent()) {
      throw new UsageException(
          "--output "
              + name
              + " is not empty: it has another tool's result ("
              + Messages.quote(foreign.get())
              + "), which --overwrite would leave mixed with the new one; move that away, or choose another folder");
    } else if (!overwrite && !held.isEmpty()) {
      throw new UsageException(
          "--output "
              + name
              + " is not empty (it has "
              + Messages.quote(held.get(0))
              + "); --overwrite replaces an earlier result there");
    }
  }

  /**
   * Refuses a folder or glob that takes in an earlier output beside other files: each run would add
   * those rows again. An output that is all of an input, or is named by itself, is sorted in place.
   */
  public void requireApartFrom(String input) {
    if (output.isStream()
        || !Storage.fileSystemOf(input).equals(Storage.fileSystemOf(output.path()))
        || !InputFinder.isFolderOrGlob(input)
        || !exists()) {
      return;
    }
    Map<Boolean, List<InputFinder.Found>> byFate =
        InputFinder.find(List.of(input)).stream()
            .collect(Collectors.partitioningBy(file -> replaces(file.path())));
    List<InputFinder.Found> replaced = byFate.getOrDefault(true, List.of());
    if (!replaced.isEmpty() && !byFate.getOrDefault(false, List.of()).isEmpty()) {
      throw new UsageException(
          Messages.escape(input)
              + " takes in the output "
              + replaced.get(0).name()
              + " along with other files, whose rows it may already hold; write the output elsewhere, or name each input");
    }
  }

  private boolean exists() {
    try {
      return isFolder() ? Storage.isFolder(output.path()) : Storage.exists(output.path());
    } catch (IOException e) {
      throw SortException.cannot("write " + output.name(), e);
    }
  }

  private boolean replaces(String file) {
    return isFolder() ? new PartFolder(output).replaces(file) : output.replaces(file);
  }

  public boolean isFolder() {
    return output.path().endsWith("/");
  }

  /** Where a part goes; a single file has only one. */
  public Target targetOf(int part) {
    return isFolder() ? new PartFolder(output).part(part) : output;
  }

  /** Puts staged parts in place. A retried step may call this again. */
  void publish(List<StagedFile> parts, Workspace workspace) throws IOException {
    if (isFolder()) {
      new PartFolder(output).publish(parts, workspace);
    } else {
      parts.get(0).publishIfStaged();
    }
  }
}
