package dev.secsort.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.error.SortException;
import dev.secsort.error.UsageException;
import dev.secsort.internal.message.Messages;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Turns the inputs that a user names into files, in the order that settles ties. The same tree and
 * pattern give the same files on every file system.
 */
public final class InputFinder {
  private static final Comparator<Entry> BY_NAME =
      Comparator.comparing(entry -> entry.name().getBytes(UTF_8), Arrays::compareUnsigned);

  /**
   * A file, or else a pipe that can be read only once.
   *
   * @param name what to call it in messages
   * @param size as it was listed; {@link Snapshot} knows how much is read
   */
  public record Found(String name, String path, long size, boolean isPipe)
      implements Serializable {}

  private final Tree tree;

  /** A set, since a glob can match both a folder and the files in it. */
  private final Set<Entry> files = new LinkedHashSet<>();

  private boolean hasMatch;

  private InputFinder(Tree tree) {
    this.tree = tree;
  }

  public static List<Found> find(List<String> inputs) {
    List<Found> found = new ArrayList<>();
    for (String input : inputs) {
      try {
        if (input.equals(Storage.STANDARD_STREAM)) {
          found.add(new Found("<stdin>", input, 0, true));
        } else {
          List<Found> files = filesOf(input).stream().map(InputFinder::describe).toList();
          PartFolder.requireWhole(files.stream().map(Found::path).toList());
          found.addAll(files);
        }
      } catch (IOException e) {
        throw SortException.cannot("read " + input, e);
      }
    }
    return found;
  }

  /** Whether an input may stand for files other than the one that it names. */
  public static boolean isFolderOrGlob(String input) {
    try {
      return Glob.isGlob(input) || Storage.isFolder(input);
    } catch (IOException e) {
      throw SortException.cannot("read " + input, e);
    }
  }

  private static Found describe(Entry file) {
    String name = Messages.escape(file.path());
    if (file.kind() == Entry.Kind.LINK_TO_NOTHING) {
      throw new UsageException(name + ": No such file or directory");
    }
    return new Found(
        name, Storage.absolute(file.path()), file.size(), file.kind() == Entry.Kind.PIPE);
  }

  private static Set<Entry> filesOf(String input) throws IOException {
    String path = Storage.withoutLocalScheme(input);
    InputFinder finder = new InputFinder(Storage.storeOf(path).treeOf(path));
    Entry exact = path.isEmpty() ? null : finder.tree.find(path);
    if (exact != null) {
      finder.add(exact);
    } else if (Glob.isGlob(path)) {
      // The folders before the first wildcard need not be looked at.
      String base = Storage.folderOf(path.split("[*?\\[{]", 2)[0]);
      List<String> names = List.of(path.substring(base.length()).split("/+", -1));
      if (base.isEmpty() || finder.tree.find(base) != null) {
        finder.expand(base, names);
      }
    }
    if (!finder.hasMatch) {
      String why = Glob.isGlob(path) ? "no file matches" : "No such file or directory";
      throw new UsageException(Messages.escape(input) + ": " + why);
    }
    return finder.files;
  }

  /** Matches a glob's names below a folder, as a shell does; {@code **} spans folders. */
  private void expand(String folder, List<String> names) throws IOException {
    String name = names.get(0);
    List<String> rest = names.subList(1, names.size());
    Entry exact = tree.find(folder + name);
    if (exact != null) {
      follow(exact, rest);
    } else if (Glob.isGlob(name)) {
      boolean spansFolders = name.equals("**") && !rest.isEmpty();
      if (spansFolders) {
        expand(folder, rest);
      }
      for (Entry child : children(folder, Glob.matcher(name))) {
        follow(child, spansFolders ? names : rest);
      }
    }
  }

  private void follow(Entry match, List<String> names) throws IOException {
    if (names.isEmpty()) {
      add(match);
    } else if (match.isFolder()) {
      expand(match.path(), names);
    }
  }

  private void add(Entry match) throws IOException {
    hasMatch = true;
    if (!match.isFolder()) {
      files.add(match);
      return;
    }
    // Hadoop and Spark give such names to markers and checksums.
    for (Entry child :
        children(match.path(), name -> !name.startsWith("_") && !name.startsWith("."))) {
      add(child);
    }
  }

  private List<Entry> children(String folder, Predicate<String> wanted) throws IOException {
    return tree.list(folder, wanted).stream().sorted(BY_NAME).toList();
  }
}
