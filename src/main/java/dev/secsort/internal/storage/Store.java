package dev.secsort.internal.storage;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One kind of file system. Globs, versions and publishing are built on this, once for all. */
interface Store {
  /** A tree that holds at least all that this path or glob can name. */
  Tree treeOf(String glob) throws IOException;

  /** Null if no file is there. */
  @Nullable Version versionOf(String path) throws IOException;

  /** Whether a file can be appended to. */
  boolean filesCanGrow();

  SeekableByteChannel open(String path) throws IOException;

  WritableByteChannel create(String path) throws IOException;

  /**
   * Makes a file of about {@code bytes} that is to replace {@code target}, and is no more open to
   * others than that is.
   */
  WritableByteChannel createReplacement(String path, String target, long bytes) throws IOException;

  /** Each target is replaced in one step, so it is never missing or partial. */
  void rename(List<String> from, List<String> to) throws IOException;

  /** Deletes files, or empty folders given with their slash. Missing ones are no error. */
  void delete(List<String> paths) throws IOException;
}
