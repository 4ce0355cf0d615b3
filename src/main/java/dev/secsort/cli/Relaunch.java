package dev.secsort.cli;

import dev.secsort.error.SortException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Starts the command again with the jars of Spark, Dataflow and the remote file systems. The
 * launcher leaves them out, so that the default runner starts quickly, and it cannot see into a job
 * file.
 */
final class Relaunch {
  private static final String LAUNCHER = "secsort.launcher";

  private static final String PARENT = "SECSORT_PARENT";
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
  static int run(String[] arguments) {
    List<String> command = new ArrayList<>(List.of(System.getProperty(LAUNCHER)));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    builder.environment().put("SECSORT_ENGINES", "1");
    builder.environment().put(PARENT, Long.toString(ProcessHandle.current().pid()));
    try {
      Process child = builder.start();
      hasChild = true;
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    child.destroy();
                    child.onExit().join();
                  }));
      return child.onExit().join().exitValue();
    } catch (IOException e) {
      throw SortException.cannot("start " + command.get(0), e);
    }
  }
}
