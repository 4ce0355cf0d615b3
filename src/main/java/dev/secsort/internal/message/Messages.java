package dev.secsort.internal.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;

/** Makes users' values and the system's errors safe and short enough to print. */
public final class Messages {
  private static final int LONGEST_VALUE = 80;

  private Messages() {}

  /** The value in quotes, shortened and escaped. */
  public static String quote(String value) {
    boolean tooLong = value.length() > LONGEST_VALUE;
    return "'" + escape(tooLong ? value.substring(0, LONGEST_VALUE) + "..." : value) + "'";
  }

  public static String quote(byte[] bytes, int from, int to) {
    return quote(new String(bytes, from, Math.min(to - from, 4 * LONGEST_VALUE + 4), UTF_8));
  }

  /** Spells out control and formatting characters, so that data cannot steer a terminal. */
  public static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      switch (next) {
        case '\t' -> escaped.append("\\t");
        case '\n' -> escaped.append("\\n");
        case '\r' -> escaped.append("\\r");
        default -> {
          if (Character.isISOControl(next) || Character.getType(next) == Character.FORMAT) {
            escaped.append(String.format(Locale.ROOT, "\\u%04x", (int) next));
          } else {
            escaped.append(next);
          }
        }
      }
    }
    return escaped.toString();
  }

  /** The system's words for a failure. Java leaves them out of its commonest exceptions. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "No such file or directory";
    } else if (failure instanceof AccessDeniedException) {
      return "Permission denied";
    } else if (failure instanceof FileAlreadyExistsException) {
      return "File exists";
    } else if (failure instanceof FileSystemException named && named.getReason() != null) {
      return named.getReason();
    } else if (failure instanceof EOFException) {
      return "it is truncated (unexpected end of file)";
    }
    return failure.getMessage() == null ? failure.toString() : failure.getMessage();
  }

  /** "1 row", "2,000 rows". */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** With commas between thousands. A Formatter would load locale data for it. */
  public static String number(long count) {
    StringBuilder digits = new StringBuilder(Long.toString(count));
    for (int at = digits.length() - 3; at > 0; at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }
}
