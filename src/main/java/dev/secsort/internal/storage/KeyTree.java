package dev.secsort.internal.storage;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One listing of an object store, seen as folders: a folder is what keys share up to a slash. */
final class KeyTree implements Tree {
  private final NavigableMap<String, Long> sizes;

  KeyTree(Map<String, Long> sizes) {
    this.sizes = new TreeMap<>(sizes);
  }

  /** Some tools mark a folder by an empty object of its name, which must not hide it. */
  @Override
  public @Nullable Entry find(String path) {
    Entry folder = Entry.folder(path);
    boolean isFolder = !below(folder.path()).isEmpty();
    Long size = path.endsWith("/") ? null : sizes.get(path);
    if (size != null && (size > 0 || !isFolder)) {
      return new Entry(path, Entry.Kind.FILE, size);
    }
    return isFolder ? folder : null;
  }

  @Override
  public List<Entry> list(String folder, Predicate<String> wanted) {
    Set<Entry> entries = new LinkedHashSet<>();
    below(folder)
        .tailMap(folder, false)
        .forEach(
            (path, size) -> {
              int slash = path.indexOf('/', folder.length());
              entries.add(
                  slash < 0
                      ? new Entry(path, Entry.Kind.FILE, size)
                      : Entry.folder(path.substring(0, slash + 1)));
            });
    return entries.stream().filter(entry -> wanted.test(entry.name())).toList();
  }

  private NavigableMap<String, Long> below(String folder) {
    String afterAll = folder.substring(0, folder.length() - 1) + (char) ('/' + 1);
    return sizes.subMap(folder, true, afterAll, false);
  }
}
