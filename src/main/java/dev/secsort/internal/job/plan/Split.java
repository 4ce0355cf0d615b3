package dev.secsort.internal.job.plan;

import dev.secsort.internal.format.InputFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * One reader's share of the input: some whole files, or the rows that start in a stretch of one.
 *
 * @param endFile one more than the index of its last file
 * @param start an offset in its first file, or 0 for the start of the data
 * @param end an offset in its last file, or {@link #TO_THE_END}
 */
public record Split(int index, int side, int firstFile, int endFile, long start, long end)
    implements Serializable {

  public static final long TO_THE_END = Long.MAX_VALUE;

  /** One split of everything. */
  public static Split whole(List<InputFile> files) {
    return new Split(0, 0, 0, files.size(), 0, TO_THE_END);
  }

  /** Cuts large files evenly and packs small ones together. Even no input has one split. */
  static List<Split> cut(Input input, long splitBytes) {
    List<Split> splits = new ArrayList<>();
    for (int side = 0; side < input.sides().size(); side++) {
      cutSide(input, side, splitBytes, splits);
    }
    return splits;
  }

  private static void cutSide(Input input, int side, long splitBytes, List<Split> splits) {
    int endFile = input.firstFileOf(side + 1);
    int packedFrom = input.firstFileOf(side);
    long packedBytes = 0;
    for (int index = packedFrom; index < endFile; index++) {
      InputFile file = input.files().get(index);
      if (packedFrom < index && packedBytes + file.dataBytes() > splitBytes) {
        splits.add(new Split(splits.size(), side, packedFrom, index, 0, TO_THE_END));
        packedFrom = index;
        packedBytes = 0;
      }
      packedBytes += file.dataBytes();
      if (file.source().canSplit() && file.dataBytes() > splitBytes) {
        cutFile(side, index, file, splitBytes, splits);
        packedFrom = index + 1;
        packedBytes = 0;
      }
    }
    if (packedFrom < endFile || splits.isEmpty()) {
      splits.add(new Split(splits.size(), side, packedFrom, endFile, 0, TO_THE_END));
    }
  }

  private static void cutFile(
      int side, int index, InputFile file, long splitBytes, List<Split> splits) {
    long count = Layout.divideUp(file.dataBytes(), splitBytes);
    long each = Layout.divideUp(file.dataBytes(), count);
    for (long piece = 0; piece < count; piece++) {
      long start = piece == 0 ? 0 : file.dataStart() + piece * each;
      long end = piece == count - 1 ? TO_THE_END : file.dataStart() + (piece + 1) * each;
      splits.add(new Split(splits.size(), side, index, index + 1, start, end));
    }
  }

  /** Whether it starts where the split before it ended, and so cannot know its line numbers. */
  public boolean continuesFile() {
    return start > 0;
  }
}
