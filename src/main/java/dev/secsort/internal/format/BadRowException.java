package dev.secsort.internal.format;

/** A row that stops the run. Only the catcher knows which file it is in. */
public final class BadRowException extends Exception {
  private static final long serialVersionUID = 1;

  private final long line;
  private final String reason;

  public BadRowException(long line, String reason) {
    super(reason);
    this.line = line;
    this.reason = reason;
  }

  /** Where the row starts, counted as its scanner was told to. */
  public long line() {
    return line;
  }

  public String reason() {
    return reason;
  }
}
