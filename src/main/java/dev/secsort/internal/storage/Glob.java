package dev.secsort.internal.storage;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A shell's pattern for one name: {@code *}, {@code ?}, {@code [a-z]}, {@code [!a]}, {@code {a,b}}.
 */
final class Glob {
  private Glob() {}

  static boolean isGlob(String text) {
    return text.chars().anyMatch(next -> "*?[{".indexOf(next) >= 0);
  }

  /** Only a dot matches a dot at the start of a name. What is not a pattern matches nothing. */
  static Predicate<String> matcher(String glob) {
    try {
      Pattern pattern = Pattern.compile(toRegex(glob), Pattern.DOTALL);
      return name ->
          (glob.startsWith(".") || !name.startsWith(".")) && pattern.matcher(name).matches();
    } catch (PatternSyntaxException e) {
      return name -> false;
    }
  }

  private static String toRegex(String glob) {
    StringBuilder regex = new StringBuilder();
    int[] text = glob.codePoints().toArray();
    boolean inSet = false;
    int openBraces = 0;
    for (int at = 0; at < text.length; at++) {
      int next = text[at];
      if (inSet) {
        inSet = next != ']';
        boolean negates = next == '!' && text[at - 1] == '[';
        regex.append(negates ? "^" : next == ']' ? "]" : next == '-' ? "-" : literal(next));
        continue;
      }
      inSet = next == '[';
      regex.append(
          switch (next) {
            case '*' -> ".*";
            case '?' -> ".";
            case '[' -> "[";
            case '{' -> {
              openBraces++;
              yield "(?:";
            }
            case ',' -> openBraces > 0 ? "|" : ",";
            case '}' -> {
              if (openBraces == 0) {
                yield literal(next);
              }
              openBraces--;
              yield ")";
            }
            case '\\' -> literal(at + 1 < text.length ? text[++at] : next);
            default -> literal(next);
          });
    }
    return regex.toString();
  }

  private static String literal(int codePoint) {
    return "\\x{" + Integer.toHexString(codePoint) + "}";
  }
}
