package dev.secsort.internal.sort;

import dev.secsort.internal.scratch.Extent;
import dev.secsort.internal.scratch.SpillFile;

/** Whole records side by side, in memory or in a file. */
public interface Page {
  int length();

  void copyTo(byte[] target, int at);

  static Page of(byte[] bytes, int from, int length) {
    return new Page() {
      @Override
      public int length() {
        return length;
      }

      @Override
      public void copyTo(byte[] target, int at) {
        System.arraycopy(bytes, from, target, at, length);
      }
    };
  }

  static Page of(SpillFile file, Extent extent) {
    return new Page() {
      @Override
      public int length() {
        return extent.length();
      }

      @Override
      public void copyTo(byte[] target, int at) {
        file.read(extent, target, at);
      }
    };
  }

  /** A page that is read only once, so a sorter may write over it until that is cleared. */
  record Spent(SpillFile file, Extent extent) implements Page {
    @Override
    public int length() {
      return extent.length();
    }

    @Override
    public void copyTo(byte[] target, int at) {
      file.read(extent, target, at);
    }
  }
}
