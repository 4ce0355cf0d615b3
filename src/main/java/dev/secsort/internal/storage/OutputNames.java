package dev.secsort.internal.storage;

import dev.secsort.error.UsageException;
import java.util.Locale;
import java.util.Set;

/** Refuses an output whose name promises a format that it would not get. */
public final class OutputNames {
  private static final Set<String> NOT_WRITTEN =
      Set.of(
          "parquet", "orc", "avro", "arrow", "feather", "xlsx", "xlsm", "xlsb", "xls", "ods",
          "docx", "pdf", "sqlite", "sqlite3", "duckdb", "tar", "tgz", "tbz2", "txz", "7z", "rar",
          "lzma", "lzo", "lz", "br", "snappy", "deflate");

  private OutputNames() {}

  /** Takes the value of {@code option}: a file, or a folder of parts with its slash. */
  public static void requireKept(String option, String name) {
    boolean isFolder = name.endsWith("/");
    String file = Storage.nameOf(isFolder ? name.substring(0, name.length() - 1) : name);
    Compression compression = Compression.of(file);
    // A name such as rows.tar.gz promises two formats.
    boolean isPacked = compression != Compression.NONE && compression.canPack() && !isFolder;
    String inner = isPacked ? file.substring(0, file.lastIndexOf('.')) : file;
    String ending =
        inner.contains(".")
            ? inner.substring(inner.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)
            : "";
    if (NOT_WRITTEN.contains(ending) || Compression.of(inner) != Compression.NONE) {
      String remedy =
          isFolder
              ? "parts are plain text, so choose a name without that"
              : "choose a name for text, such as .csv, and add .gz, .bz2, .zst or .xz to pack it";
      throw new UsageException(
          option + " " + name + ": cannot write the format ." + ending + "; " + remedy);
    }
  }
}
