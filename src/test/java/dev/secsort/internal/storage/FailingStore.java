package dev.secsort.internal.storage;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.List;

/** A store that fails at one point: before one file is renamed or deleted, or after renames. */
final class FailingStore implements Store {
  private final Store real;
  private int pointsLeft;

  FailingStore(Store real, int point) {
    this.real = real;
    pointsLeft = point;
  }

  boolean hasFailed() {
    return pointsLeft < 0;
  }

  private void passPoint() throws IOException {
    if (pointsLeft-- == 0) {
      throw new IOException("injected");
    }
  }

  @Override
  public void rename(List<String> from, List<String> to) throws IOException {
    for (int i = 0; i < from.size(); i++) {
      passPoint();
      real.rename(List.of(from.get(i)), List.of(to.get(i)));
    }
    passPoint();
  }

  @Override
  public void delete(List<String> paths) throws IOException {
    for (String path : paths) {
      passPoint();
      real.delete(List.of(path));
    }
  }

  @Override
  public Tree treeOf(String glob) throws IOException {
    return real.treeOf(glob);
  }

  @Override
  public Version versionOf(String path) throws IOException {
    return real.versionOf(path);
  }

  @Override
  public boolean filesCanGrow() {
    return real.filesCanGrow();
  }

  @Override
  public SeekableByteChannel open(String path) throws IOException {
    return real.open(path);
  }

  @Override
  public WritableByteChannel create(String path) throws IOException {
    return real.create(path);
  }

  @Override
  public WritableByteChannel createReplacement(String path, String target, long bytes)
      throws IOException {
    return real.createReplacement(path, target, bytes);
  }
}
