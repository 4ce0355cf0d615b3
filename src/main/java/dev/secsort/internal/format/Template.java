package dev.secsort.internal.format;

import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Text with {@code {COLUMN}} to be filled in.
 *
 * @param literals the text before each column, and after the last
 */
public record Template(List<String> literals, List<Column> columns) implements Serializable {

  /** A template if the text has a brace, and otherwise one column. */
  public static Template parseItem(String text) {
    boolean isColumn = text.indexOf('{') < 0 || (text.startsWith("\"") && !text.contains("\"{"));
    return isColumn ? new Template(List.of("", ""), List.of(Column.parse(text))) : parse(text);
  }

  /** Gives {@code \t}, {@code \n} and {@code \\} their meanings. Other backslashes stay. */
  public static String unescape(String text) {
    StringBuilder plain = new StringBuilder();
    int at = 0;
    while (at < text.length()) {
      boolean isEscape = isEscape(text, at);
      plain.append(isEscape ? text.substring(at, at + 2).translateEscapes() : text.charAt(at));
      at += isEscape ? 2 : 1;
    }
    return plain.toString();
  }

  private static boolean isEscape(String text, int at) {
    return text.startsWith("\\t", at) || text.startsWith("\\n", at) || text.startsWith("\\\\", at);
  }

  public static Template parse(String text) {
    List<String> literals = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    StringBuilder literal = new StringBuilder();
    int at = 0;
    while (at < text.length()) {
      char next = text.charAt(at);
      if (text.startsWith("{{", at) || text.startsWith("}}", at)) {
        literal.append(next);
        at += 2;
      } else if (isEscape(text, at)) {
        literal.append(unescape(text.substring(at, at + 2)));
        at += 2;
      } else if (next == '{' || next == '}') {
        int close = text.indexOf('}', at);
        if (close <= at + 1) {
          throw new UsageException(
              "template "
                  + Messages.quote(text)
                  + ": a brace holds no column; write {COLUMN}, or {{ and }} for braces");
        }
        literals.add(literal.toString());
        literal.setLength(0);
        columns.add(Column.parse(text.substring(at + 1, close)));
        at = close + 1;
      } else {
        literal.append(next);
        at++;
      }
    }
    literals.add(literal.toString());
    return new Template(literals, columns);
  }
}
