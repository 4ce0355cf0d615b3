package dev.secsort.internal.format;

import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.order.KeyType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A key as a user writes it: {@code COLUMN[:TYPE][:desc][:nulls-first|:nulls-last]}.
 *
 * @param locale what follows {@code collate=}
 */
public record KeySpec(
    Column column,
    @Nullable KeyType type,
    @Nullable String locale,
    boolean descending,
    @Nullable Boolean nullsFirst)
    implements Serializable {

  public static final String MODIFIERS =
      "after a colon come a type (text, number, time, size, natural, nocase, collate=LOCALE), desc,"
          + " and nulls-first or nulls-last";

  private static final String COLLATE = KeyType.COLLATE + "=";

  public static KeySpec untyped(int position) {
    return new KeySpec(new Column.Position(position), null, null, false, null);
  }

  public KeySpec withType(KeyType stated) {
    return new KeySpec(column, stated, locale, descending, nullsFirst);
  }

  /** Parses lists of keys that are separated by commas. */
  public static List<KeySpec> parseAll(List<String> lists) {
    List<KeySpec> keys = new ArrayList<>();
    for (String list : lists) {
      for (String key : Column.splitList(list)) {
        keys.add(parse(key));
      }
    }
    return keys;
  }

  /** Modifiers are taken off the end, so that a name may hold colons. */
  public static KeySpec parse(String key) {
    KeyType type = null;
    String locale = null;
    Boolean descending = null;
    Boolean nullsFirst = null;
    String column = key;
    for (int colon = key.lastIndexOf(':'); colon >= 0; colon = column.lastIndexOf(':')) {
      String word = column.substring(colon + 1).strip().toLowerCase(Locale.ROOT);
      KeyType named = typeNamed(word);
      if (named != null) {
        type = once(type, named, key);
      } else if (word.startsWith(COLLATE)) {
        type = once(type, KeyType.COLLATE, key);
        locale = word.substring(COLLATE.length()).strip();
      } else if (word.equals("desc") || word.equals("asc")) {
        descending = once(descending, word.equals("desc"), key);
      } else if (word.equals("nulls-first") || word.equals("nulls-last")) {
        nullsFirst = once(nullsFirst, word.equals("nulls-first"), key);
      } else if (column.matches("\\s*(\\d+|\".*\"):[^\"]*")) {
        throw new UsageException(
            "key "
                + Messages.quote(key)
                + ": "
                + Messages.quote(word)
                + " is unknown; "
                + MODIFIERS);
      } else {
        break;
      }
      column = column.substring(0, colon);
    }
    return new KeySpec(
        Column.parse(column), type, locale, descending != null && descending, nullsFirst);
  }

  private static @Nullable KeyType typeNamed(String word) {
    for (KeyType type : KeyType.values()) {
      if (type != KeyType.COLLATE && type.toString().equals(word)) {
        return type;
      }
    }
    return null;
  }

  private static <T> T once(@Nullable T earlier, T value, String key) {
    if (earlier != null) {
      throw new UsageException(
          "key " + Messages.quote(key) + ": give at most one type, direction and place for nulls");
    }
    return value;
  }
}
