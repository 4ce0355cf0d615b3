package dev.secsort.internal.storage;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Files in folders. Paths are taken literally, and come back spelled as they were given. */
interface Tree {
  /** What is at the path, if anything is. With a closing slash, only a folder is. */
  @Nullable Entry find(String path) throws IOException;

  /** What a folder, given with its slash, holds under the names that are wanted, in any order. */
  List<Entry> list(String folder, Predicate<String> wanted) throws IOException;
}
