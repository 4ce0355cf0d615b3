package dev.secsort.internal.group;

import dev.secsort.internal.sort.Page;
import dev.secsort.internal.storage.Parcel;
import dev.secsort.internal.storage.Section;
import dev.secsort.internal.storage.Workspace;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What one stretch of a cut group is told of the others: a {@link Stretch}, ready to be sent. */
public record Surroundings(
    Parcel<Directory> directory,
    long from,
    long to,
    Parcel<Summary> before,
    Parcel<Summary> after,
    Parcel<Summary> total)
    implements Serializable {
  /** The pages of a group's stretches, each stretch under the rank of its first row. */
  record Directory(TreeMap<Long, Parcel<StoredStretch.Index>> stretches, long rows)
      implements Serializable {}

  /** Combines the summaries of a group's stretches, in order, with few on the heap at a time. */
  public static List<Surroundings> scan(
      WholeGroupOperator operator, List<StoredStretch> stretches, Workspace workspace) {
    Parcel<Summary> nothing = Parcel.of(Summary.class, operator.newSummary(), workspace);
    Deque<Parcel<Summary>> suffixes = new ArrayDeque<>(List.of(nothing));
    for (int i = stretches.size() - 1; i >= 0; i--) {
      suffixes.push(combine(stretches.get(i).summary(), suffixes.element(), workspace));
    }
    Parcel<Summary> total = suffixes.pop();
    Parcel<Directory> directory = Parcel.of(Directory.class, directoryOf(stretches), workspace);

    List<Surroundings> all = new ArrayList<>();
    Parcel<Summary> before = nothing;
    long rank = 0;
    for (StoredStretch stretch : stretches) {
      all.add(
          new Surroundings(directory, rank, rank + stretch.rows(), before, suffixes.pop(), total));
      before = combine(before, stretch.summary(), workspace);
      rank += stretch.rows();
    }
    return all;
  }

  private static Parcel<Summary> combine(
      Parcel<Summary> earlier, Parcel<Summary> later, Workspace workspace) {
    Summary both = earlier.open();
    both.append(later.open());
    return Parcel.of(Summary.class, both, workspace);
  }

  private static Directory directoryOf(List<StoredStretch> stretches) {
    TreeMap<Long, Parcel<StoredStretch.Index>> byRank = new TreeMap<>();
    long rows = 0;
    for (StoredStretch stretch : stretches) {
      byRank.put(rows, stretch.index()); // The next one takes the place of an empty one.
      rows += stretch.rows();
    }
    return new Directory(byRank, rows);
  }

  public Stretch open() {
    Directory all = directory.open();
    Map<Long, StoredStretch.Index> opened = new HashMap<>();
    GroupRows group = new GroupRows();
    group.setPages(
        rank -> {
          Map.Entry<Long, Parcel<StoredStretch.Index>> stretch = all.stretches().floorEntry(rank);
          long first = stretch.getKey();
          Map.Entry<Long, Section> page =
              opened
                  .computeIfAbsent(first, unused -> stretch.getValue().open())
                  .pages()
                  .floorEntry(rank - first);
          return Map.entry(first + page.getKey(), pageOf(page.getValue()));
        },
        all.rows());
    return new Stretch(group, from, to, before.open(), after.open(), total.open());
  }

  private static Page pageOf(Section section) {
    return new Page() {
      @Override
      public int length() {
        return Math.toIntExact(section.length());
      }

      @Override
      public void copyTo(byte[] target, int at) {
        section.copy(ByteBuffer.wrap(target, at, length()).slice(), whole -> {});
      }
    };
  }
}
