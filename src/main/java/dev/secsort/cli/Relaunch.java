package dev.secsort.cli;

import dev.secsort.error.SortException;
import dev.secsort.error.UsageException;
import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.storage.InputFinder;
import dev.secsort.internal.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Starts the command again with the jars of Spark, Dataflow and the remote file systems. The
 * launcher leaves them out, so that the default runner starts quickly, and it cannot see into a job
 * file.
 */
final class Relaunch {
  private static final String LAUNCHER = "secsort.launcher";

  private static final String PARENT = "SECSORT_PARENT";
  private static final int STANDARD_ERROR = 2;

  private static volatile boolean hasChild;

  private Relaunch() {}

  /** If so, the child does all the talking. */
  static boolean hasChild() {
    return hasChild;
  }

  static boolean isNeeded(Settings settings) {
    // The launcher names itself only when it has left the engines out.
    return System.getProperty(LAUNCHER) != null
        && (settings.runner() != Runner.DIRECT || settings.hasRemotePaths());
  }

  /** In a child: a parent that is killed outright cannot stop it, so it watches for that. */
  @SuppressWarnings("FutureReturnValueIgnored") // Exiting cannot fail.
  static void endWithParent() {
    String parent = System.getenv(PARENT);
    if (parent != null) {
      ProcessHandle.of(Long.parseLong(parent))
          .map(ProcessHandle::onExit)
          .orElse(CompletableFuture.completedFuture(ProcessHandle.current()))
          .thenRun(() -> System.exit(Cli.FAILED));
    }
  }

  /** Returns the exit status. Stopping this process stops that one. */
  static int run(String[] arguments, List<Settings> jobs, @Nullable JobText jobFile) {
    String launcher = System.getProperty(LAUNCHER);
    try {
      String script = "exec \"$@\" " + redirections(jobs);
      List<String> command = new ArrayList<>(List.of("bash", "-c", script, "secsort", launcher));
      command.addAll(List.of(arguments));
      ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
      builder.environment().put("SECSORT_ENGINES", "1");
      builder.environment().put(PARENT, Long.toString(ProcessHandle.current().pid()));
      if (jobFile == null || jobFile.canBeReadAgain()) {
        return await(builder.start());
      }
      try (Scratch scratch = Scratch.create(Scratch.parent(jobs.get(0).text(Option.TEMP_DIR)))) {
        Path copy = Files.write(scratch.newPath("jobs"), jobFile.bytes());
        builder.environment().put(JobText.COPY, copy.toString());
        return await(builder.start());
      }
    } catch (IOException e) {
      throw SortException.cannot("start " + launcher, e);
    }
  }

  /**
   * Java passes only the standard streams to a child. So a shell opens any other descriptor that
   * the jobs name, through /proc and under the same number, which keeps every path's meaning.
   */
  private static String redirections(List<Settings> jobs) throws IOException {
    Map<Integer, String> byNumber = new TreeMap<>();
    for (Settings job : jobs) {
      Set<String> inputs = withTheirFiles(job.allInputs());
      for (String path : Stream.concat(inputs.stream(), job.paths().stream()).toList()) {
        Descriptors.requireGiven(path);
        int number = Descriptors.namedBy(path).map(Integer::parseInt).orElse(0);
        if (number > STANDARD_ERROR) {
          String direction = inputs.contains(path) ? "<" : ">>";
          byNumber.putIfAbsent(number, number + direction + ownDescriptors(path) + "/" + number);
        }
      }
    }
    return String.join(" ", byNumber.values());
  }

  /** A local folder or glob may lead to a link to a descriptor. */
  private static Set<String> withTheirFiles(List<String> inputs) {
    Set<String> paths = new LinkedHashSet<>(inputs);
    for (String input : inputs.stream().filter(Storage::isLocal).toList()) {
      try {
        InputFinder.find(List.of(input)).forEach(file -> paths.add(file.path()));
      } catch (SortException e) {
        // An earlier job may be about to write it. If not, the child says so.
      }
    }
    return paths;
  }

  private static Path ownDescriptors(String neededFor) throws IOException {
    Path folder = Path.of("/proc/self/fd");
    if (!Files.isDirectory(folder)) {
      throw new UsageException(
          neededFor
              + ": without /proc, a descriptor works only with the default runner and local paths;"
              + " give a file, a named pipe or -");
    }
    return folder.toRealPath();
  }

  private static int await(Process child) {
    hasChild = true;
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  child.destroy();
                  child.onExit().join();
                }));
    return child.onExit().join().exitValue();
  }
}
