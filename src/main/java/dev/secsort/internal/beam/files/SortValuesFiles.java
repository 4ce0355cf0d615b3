package dev.secsort.internal.beam.files;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.extensions.sorter.SortValues;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Deletes the files that SortValues has spilled one partition to, which it would keep until the JVM
 * exits. It has no call for that, and tasks share its folder, so they are found by following the
 * fields of its result. If a later Beam hides them, they stay, and a test says so.
 */
final class SortValuesFiles {
  private static final String SORTER_PACKAGE = SortValues.class.getPackageName();

  private SortValuesFiles() {}

  /** The result cannot be read after this. */
  static void delete(Iterable<?> sorted) {
    Set<File> files = new HashSet<>();
    try {
      collect(sorted, Collections.newSetFromMap(new IdentityHashMap<>()), files);
      for (File file : files) {
        // The sorter never closes its streams, which would hold the space of a deleted file.
        FileChannel.open(file.toPath(), WRITE, StandardOpenOption.TRUNCATE_EXISTING).close();
        Files.delete(file.toPath());
      }
    } catch (IOException | IllegalAccessException | RuntimeException e) {
      LoggerFactory.getLogger(SortValuesFiles.class).warn("Left until the JVM exits: {}", files, e);
    }
  }

  private static void collect(@Nullable Object value, Set<Object> seen, Set<File> files)
      throws IllegalAccessException {
    if (value instanceof File file) {
      files.add(file);
    } else if (value instanceof List<?> list && !list.isEmpty() && list.get(0) instanceof File) {
      list.forEach(file -> files.add((File) file));
    } else if (value != null
        && value.getClass().getPackageName().equals(SORTER_PACKAGE)
        && seen.add(value)) {
      for (Field field : value.getClass().getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          collect(field.get(value), seen, files);
        }
      }
    }
  }
}
