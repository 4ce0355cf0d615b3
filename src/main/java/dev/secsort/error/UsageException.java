package dev.secsort.error;

/** A job that is wrong as stated: a bad option, a missing file or an unknown column. */
public final class UsageException extends SortException {
  private static final long serialVersionUID = 1;

  public UsageException(String message) {
    super(message);
  }
}
