package dev.secsort.error;

import dev.secsort.internal.message.Messages;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Bad data or a failed run. The message is complete, and fit to show to a user as it is. */
public class SortException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SortException(String message) {
    super(message);
  }

  public SortException(String message, Throwable cause) {
    super(message, cause);
  }

  /** A failure to {@code action}, such as "read in.csv", with the system's own reason. */
  public static SortException cannot(String action, IOException cause) {
    return new SortException("cannot " + action + ": " + Messages.reason(cause), cause);
  }

  /** The first of these in a chain of causes; runners wrap what a step throws. */
  public static @Nullable SortException within(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof SortException found) {
        return found;
      }
    }
    return null;
  }
}
