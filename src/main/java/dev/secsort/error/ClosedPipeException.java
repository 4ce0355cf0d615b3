package dev.secsort.error;

import java.io.IOException;

/** The reader of the output has gone, as {@code head} does when it has seen enough. */
public final class ClosedPipeException extends SortException {
  private static final long serialVersionUID = 1;

  private final String name;

  public ClosedPipeException(String name, IOException cause) {
    super("cannot write " + name + ": Broken pipe", cause);
    this.name = name;
  }

  /** The pipe's path as it was given, or "standard output". */
  public String name() {
    return name;
  }
}
