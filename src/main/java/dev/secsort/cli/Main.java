package dev.secsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicBoolean;

/** The {@code secsort} process: its streams, its logging, its signals and its exit. */
public final class Main {
  private static volatile boolean isStopping;

  private Main() {}

  public static void main(String[] arguments) {
    System.getProperties()
        .putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", isDebugging() ? "info" : "off");

    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    System.setOut(System.err); // Standard output carries data only, whatever a library prints.
    AtomicBoolean ended = new AtomicBoolean();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  if (!ended.get() && !Relaunch.hasChild()) {
                    Console.say(err, "interrupted by a signal (SIGINT, SIGTERM or SIGHUP)");
                  }
                  // What fails from here on only follows from the stop. Notes still get through.
                  isStopping = true;
                  System.setErr(new PrintStream(OutputStream.nullOutputStream()));
                  System.setOut(System.err);
                }));
    Relaunch.endWithParent();
    int status;
    try {
      status = new Cli(out, err).execute(arguments);
    } finally {
      ended.set(true); // Whatever ended the command, it was not a signal.
    }
    // YARN takes any call of exit, even with status 0, for a failure of the application.
    if (status != Cli.DONE || System.getProperty("spark.master") == null) {
      System.exit(status);
    }
  }

  static boolean isStopping() {
    return isStopping;
  }

  static boolean isDebugging() {
    return "1".equals(System.getenv("SECSORT_DEBUG"));
  }
}
