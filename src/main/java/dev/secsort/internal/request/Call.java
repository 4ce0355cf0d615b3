package dev.secsort.internal.request;

import static java.util.stream.Collectors.joining;

import dev.secsort.error.UsageException;
import dev.secsort.internal.format.Column;
import dev.secsort.internal.format.KeySpec;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.order.KeyType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One {@code NAME=FUNCTION(ARGUMENTS)}.
 *
 * @param written the option and its value, for messages
 * @param number its n or p; 1 if it has none
 * @param gap is there if that is its argument
 */
record Call(
    String written,
    String name,
    GroupFunction function,
    @Nullable KeySpec column,
    BigDecimal number,
    @Nullable Gap gap) {
  private static final int MOST_ROWS = 10_000;
  private static final Pattern SYNTAX =
      Pattern.compile(
          "\\s*(\"(?:[^\"]|\"\")*+\"|[^=]*?)\\s*=\\s*(\\w+)\\s*\\((.*)\\)\\s*", Pattern.DOTALL);

  static Call parse(GroupFunction.Scope option, String text) {
    String written = option.flag() + " " + Messages.quote(text);
    Matcher parts = SYNTAX.matcher(text);
    if (!parts.matches() || parts.group(1).isEmpty()) {
      throw new UsageException(written + ": write NAME=FUNCTION(...), such as total=sum(amount)");
    }
    String name = parts.group(1);
    if (name.length() > 1 && name.startsWith("\"") && name.endsWith("\"")) {
      name = name.substring(1, name.length() - 1).replace("\"\"", "\"");
    }
    try {
      GroupFunction function = functionNamed(parts.group(2), option);
      return withArguments(written, name, function, parts.group(3).strip());
    } catch (UsageException e) {
      throw new UsageException(written + ": " + e.getMessage());
    }
  }

  private static GroupFunction functionNamed(String word, GroupFunction.Scope option) {
    for (GroupFunction function : GroupFunction.values()) {
      if (function.name().equalsIgnoreCase(word)) {
        if (!function.suits(option)) {
          throw new UsageException(function + "() works only with " + function.scope.flag());
        }
        return function;
      }
    }
    throw new UsageException(
        Arrays.stream(GroupFunction.values())
            .filter(function -> function.suits(option))
            .map(GroupFunction::toString)
            .collect(
                joining(
                    ", ", "there is no function " + Messages.quote(word) + "; there are ", "")));
  }

  private static Call withArguments(
      String written, String name, GroupFunction function, String list) {
    boolean hasNone = list.isEmpty() || (function == GroupFunction.COUNT && list.equals("*"));
    List<String> arguments = hasNone ? List.of() : Column.splitList(list);
    KeySpec column = null;
    BigDecimal number = BigDecimal.ONE;
    Gap gap = null;
    List<String> parameters = parametersOf(function, arguments.size());
    for (int i = 0; i < arguments.size(); i++) {
      String argument = arguments.get(i).strip();
      switch (parameters.get(i)) {
        case "c" -> column = columnOf(argument, function);
        case "n" ->
            number =
                numberOf(argument, "\\d+", 1, MOST_ROWS, "n is a whole number from 1 to 10,000");
        case "p" ->
            number =
                numberOf(argument, "\\d+\\.?\\d*|\\.\\d+", 0, 100, "p is a number from 0 to 100");
        default -> gap = Gap.parse(argument);
      }
    }
    return new Call(written, name, function, column, number, gap);
  }

  private static List<String> parametersOf(GroupFunction function, int count) {
    for (String signature : function.signatures) {
      List<String> parameters = signature.isEmpty() ? List.of() : List.of(signature.split(",", -1));
      if (parameters.size() == count) {
        return parameters;
      }
    }
    throw new UsageException(
        function.signatures.stream()
            .map(signature -> function + "(" + signature + ")")
            .collect(
                joining(" or ", "it has " + Messages.count(count, "argument") + "; write ", "")));
  }

  private static KeySpec columnOf(String argument, GroupFunction function) {
    KeySpec column = KeySpec.parse(argument);
    if ((column.descending() || column.nullsFirst() != null) && !function.reads.needsOrder()) {
      throw new UsageException(
          "its column takes a type, but no direction; that belongs in --order-by");
    }
    KeyType type = column.type();
    boolean takesTimes = function.reads == GroupFunction.Reads.NUMBER_OR_TIME;
    boolean fits =
        type == null
            || type == KeyType.NUMBER
            || (takesTimes ? type == KeyType.TIME : !function.reads.needsNumbers());
    if (!fits) {
      throw new UsageException(
          function + "() needs numbers" + (takesTimes ? " or times" : "") + ", not " + type);
    }
    return column;
  }

  private static BigDecimal numberOf(String text, String syntax, int least, int most, String rule) {
    BigDecimal number = text.matches(syntax) ? new BigDecimal(text) : null;
    if (number == null
        || number.compareTo(BigDecimal.valueOf(least)) < 0
        || number.compareTo(BigDecimal.valueOf(most)) > 0) {
      throw new UsageException(rule + ", not " + Messages.quote(text));
    }
    return number;
  }

  UsageException wrong(String why) {
    return new UsageException(written + ": " + why);
  }
}
