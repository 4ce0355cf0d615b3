package dev.secsort.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.message.Messages;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * A result as a folder of parts, which has no {@code _SUCCESS} from before its first change until
 * after its last.
 *
 * <p>The earlier result may be the job's input, and no file system swaps many files at once. So
 * before that is touched, the steps are written to a recovery file, and the workspace gives up the
 * staged files. However the run then ends, those steps finish its work.
 */
public final class PartFolder {
  private static final String SUCCESS = "_SUCCESS";

  /** Our parts, and the checksum files that Hadoop's local file system puts beside them. */
  private static final Pattern EARLIER_RESULT =
      Pattern.compile("part-\\d{5,9}|\\.(part-\\d{5,9}|_SUCCESS)\\.crc");

  private final Target folder;
  private final Store store;

  public PartFolder(Target folder) {
    this(folder, Storage.storeOf(folder.path()));
  }

  PartFolder(Target folder, Store store) {
    this.folder = folder;
    this.store = store;
  }

  public Target part(int index) {
    return file(String.format(Locale.ROOT, "part-%05d", index));
  }

  private Target file(String name) {
    return new Target(folder.name() + name, folder.path() + name, false);
  }

  /** Puts these parts in place of any earlier ones. A retried step may call this again. */
  public void publish(List<StagedFile> parts, Workspace workspace) throws IOException {
    List<StagedFile> waiting = StagedFile.stillStaged(parts);
    List<String> present = Storage.list(store, folder.path());
    String marker = file(SUCCESS).path();
    if (waiting.isEmpty() && present.contains(marker)) {
      return;
    }
    Set<String> earlier = new TreeSet<>(present);
    earlier.removeIf(path -> !EARLIER_RESULT.matcher(Storage.nameOf(path)).matches());
    boolean replacesRows = !earlier.isEmpty();
    parts.forEach(part -> earlier.remove(part.target().path()));
    Swap swap = new Swap(waiting, List.copyOf(earlier), workspace.stage(file(SUCCESS), out -> {}));
    if (replacesRows) {
      runRecoverably(swap, workspace);
    } else {
      run(swap);
    }
  }

  private record Swap(List<StagedFile> parts, List<String> stale, StagedFile marker) {
    String describe() {
      StringJoiner steps = new StringJoiner("\n", "", "\n");
      steps.add("# To finish, take these steps in order. Skip any whose first file has gone.");
      steps.add("delete\t" + marker.target().path());
      parts.forEach(part -> steps.add("move\t" + part.path() + "\t" + part.target().path()));
      stale.forEach(path -> steps.add("delete\t" + path));
      return steps.add("create\t" + marker.target().path()).toString();
    }
  }

  private void run(Swap swap) throws IOException {
    delete(List.of(swap.marker().target().path()));
    rename(swap.parts());
    delete(swap.stale());
    rename(List.of(swap.marker()));
  }

  private void runRecoverably(Swap swap, Workspace workspace) throws IOException {
    ByteBuffer steps = ByteBuffer.wrap(swap.describe().getBytes(UTF_8));
    String recovery = workspace.stage(file("recovery"), out -> out.accept(steps)).path();
    List<String> needed = new ArrayList<>(List.of(recovery));
    swap.parts().forEach(part -> needed.add(part.path()));
    workspace.keep(needed);
    try {
      run(swap);
    } catch (IOException e) {
      throw new IOException(
          Messages.reason(e)
              + ". The folder may be partly replaced, but no row is lost: the staged files and the"
              + " steps that finish it are listed in "
              + recovery,
          e);
    }
    try {
      store.delete(List.of(recovery));
    } catch (IOException e) {
      // It is hidden, and the result is in place.
    }
  }

  private void rename(List<StagedFile> files) throws IOException {
    store.rename(
        files.stream().map(StagedFile::path).toList(),
        files.stream().map(file -> file.target().path()).toList());
  }

  /** Looks again, since S3 can refuse to delete an object without its client saying so. */
  private void delete(List<String> paths) throws IOException {
    store.delete(paths);
    List<String> left = Storage.existing(store, paths);
    if (!left.isEmpty()) {
      throw new IOException("it was not allowed to delete " + left.get(0));
    }
  }
}
