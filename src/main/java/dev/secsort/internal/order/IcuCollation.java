package dev.secsort.internal.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RawCollationKey;
import com.ibm.icu.util.IllformedLocaleException;
import com.ibm.icu.util.ULocale;
import dev.secsort.error.UsageException;
import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.message.Messages;
import java.util.List;

/** The only class that needs ICU4J, which is an optional dependency. */
final class IcuCollation implements Collation {
  private final Collator collator;
  private final RawCollationKey key = new RawCollationKey();

  private IcuCollation(Collator collator) {
    this.collator = collator;
  }

  /** Takes a language tag, or a POSIX name such as {@code de_DE.UTF-8}. */
  static Collation open(String name) {
    String tag = name.replaceFirst("(?i)\\.utf-?8$", "").replace('_', '-');
    try {
      ULocale locale =
          new ULocale.Builder().setLanguageTag(tag.equals("root") ? "und" : tag).build();
      // For a language that it has never heard of, ICU would give its root order in silence.
      boolean isRoot = locale.getLanguage().isEmpty() && !tag.isEmpty();
      if (isRoot || List.of(ULocale.getISOLanguages()).contains(locale.getLanguage())) {
        return new IcuCollation(Collator.getInstance(locale));
      }
    } catch (IllformedLocaleException
        | IllegalArgumentException
        | UnsupportedOperationException e) {
      throw unknown(name);
    }
    throw unknown(name);
  }

  private static UsageException unknown(String name) {
    return new UsageException(
        "collate="
            + Messages.quote(name)
            + " is no known locale; give a language tag, such as de, sv, zh or de-u-co-phonebk");
  }

  /** ICU's key ends with its only zero byte. The text follows, to part what ICU finds equal. */
  @Override
  public void write(byte[] bytes, int from, int to, ByteSink out) {
    collator.getRawCollationKey(new String(bytes, from, to - from, UTF_8), key);
    out.write(KeyFormat.PRESENT);
    out.write(key.bytes, 0, key.size);
    KeyFormat.writeText(bytes, from, to, out);
  }
}
