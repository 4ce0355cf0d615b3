package dev.secsort.internal.order;

import dev.secsort.error.UsageException;
import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.message.Messages;

/** Writes keys that order text as one language does. Not thread-safe. */
public interface Collation {
  /** Refuses an unknown locale, and says what to add if the class path lacks ICU4J. */
  static Collation of(String locale) {
    try {
      return IcuCollation.open(locale);
    } catch (NoClassDefFoundError e) {
      throw new UsageException(
          "collate="
              + Messages.escape(locale)
              + " needs ICU4J; add com.ibm.icu:icu4j to the class path");
    }
  }

  /** Writes the ascending key of UTF-8 text. Only equal texts get equal keys. */
  void write(byte[] bytes, int from, int to, ByteSink out);
}
