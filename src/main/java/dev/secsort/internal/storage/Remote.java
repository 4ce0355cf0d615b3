package dev.secsort.internal.storage;

import dev.secsort.error.SortException;
import dev.secsort.internal.scratch.Scratch;
import java.io.IOException;
import java.util.Objects;
import org.apache.commons.io.function.IOSupplier;

/** Calls a remote service's client, which may report a failure by any kind of exception. */
public final class Remote {
  private Remote() {}

  static <T> T get(IOSupplier<T> call) throws IOException {
    try {
      return call.get();
    } catch (SortException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw new IOException(reason(e), e);
    }
  }

  static void run(Scratch.Action call) throws IOException {
    get(
        () -> {
          call.run();
          return true;
        });
  }

  /** The clients wrap a cause many times, and a name node sends its stack trace in the message. */
  public static String reason(Exception failure) {
    Throwable cause = failure;
    while (cause.getCause() != null && cause.getCause().toString().equals(cause.getMessage())) {
      cause = cause.getCause();
    }
    String message = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    String withoutTrace = message.split("\\R\\s+at ", 2)[0];
    return withoutTrace.strip().replaceAll("\\s*\\R\\s*", " ");
  }
}
