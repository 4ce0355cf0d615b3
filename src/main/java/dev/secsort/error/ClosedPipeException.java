package dev.secsort.error;

import java.io.IOException;

/** The reader of the output has gone, as {@code head} does when it has seen enough. */
public final class ClosedPipeException extends SortException {
  private static final long serialVersionUID = 1;

  public ClosedPipeException(String name, IOException cause) {
    super("cannot write " + name + ": Broken pipe", cause);
  }
}
