package dev.secsort.internal.format.delimited;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How to read the rows of one file. Files that are alike share one.
 *
 * @param header the file's own, as it is there
 * @param lacksFirstName its header starts at the second column, as R writes
 * @param names one for each of the file's own columns, if it has a header
 * @param usualWidth how many fields its rows are expected to have
 * @param sources for each of the table's columns, which of the file's it is, or {@link #ABSENT};
 *     none if they are the same
 */
@SuppressWarnings("ArrayRecordComponent")
record FileLayout(
    Dialect dialect,
    byte @Nullable [] header,
    boolean lacksFirstName,
    List<String> names,
    int usualWidth,
    List<Integer> sources)
    implements Serializable {
  static final int ABSENT = -1;

  /** Matches the file's columns to the table's by name; repeats of a name go in order. */
  FileLayout under(List<String> tableNames) {
    Map<String, Deque<Integer>> places = new HashMap<>();
    for (int column = 0; column < names.size(); column++) {
      places.computeIfAbsent(names.get(column).strip(), unused -> new ArrayDeque<>()).add(column);
    }
    List<Integer> found = new ArrayList<>();
    int named = HeadRow.filledWidth(tableNames);
    boolean isSame = HeadRow.filledWidth(names) == named;
    for (String name : tableNames) {
      Deque<Integer> own = places.get(name.strip());
      int source = own == null || own.isEmpty() ? ABSENT : own.remove();
      isSame &= source == found.size() || found.size() >= named;
      found.add(source);
    }
    return new FileLayout(
        dialect, header, lacksFirstName, names, usualWidth, isSame ? List.of() : found);
  }

  /** The file's columns that the table lacks, but for those with no name at the header's end. */
  List<Integer> columnsNotIn(List<String> tableNames) {
    List<Integer> matched = under(tableNames).sources;
    Set<Integer> known = new HashSet<>(matched);
    return IntStream.range(0, matched.isEmpty() ? 0 : HeadRow.filledWidth(names))
        .filter(column -> !known.contains(column))
        .boxed()
        .toList();
  }
}
