package dev.secsort.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.message.Messages;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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
  private static final String RECOVERY = Workspace.HIDDEN_PREFIX + "recovery";

  /** Our parts, and the checksum files that Hadoop's local file system puts beside them. */
  private static final Pattern EARLIER_RESULT =
      Pattern.compile("part-\\d{5,9}|\\.(part-\\d{5,9}|_SUCCESS)\\.crc");

  /** What Hadoop, Spark, Dask, Hive and Beam call their parts, and folders of them. */
  private static final Pattern ANY_TOOLS_PART =
      Pattern.compile("part[-.](\\w-)?\\d.*|\\d{6}_\\d.*|[^._].*-\\d{5}-of-\\d{5}.*|[^._].*=.*/");

  private final Target folder;
  private final Store store;

  public PartFolder(Target folder) {
    this(folder, Storage.storeOf(folder.path()));
  }

  PartFolder(Target folder, Store store) {
    this.folder = folder;
    this.store = store;
  }

  /**
   * Refuses inputs from a folder that is partly replaced: some rows would be missing or repeated.
   */
  static void requireWhole(List<String> inputs) throws IOException {
    List<String> folders =
        inputs.stream()
            .filter(PartFolder::isEarlierResult)
            .map(Storage::folderOf)
            .distinct()
            .toList();
    for (String folder : folders) {
      if (Storage.exists(folder + RECOVERY) && !Storage.exists(folder + SUCCESS)) {
        throw new IOException(
            "a failed run left it partly replaced; first take the steps in " + folder + RECOVERY);
      }
    }
  }

  private static boolean isEarlierResult(String path) {
    return EARLIER_RESULT.matcher(Storage.nameOf(path)).matches();
  }

  /** Whether a name in a folder is of a result that publishing would leave beside the new one. */
  public static boolean isForeignPart(String name) {
    return ANY_TOOLS_PART.matcher(name).matches() && !EARLIER_RESULT.matcher(name).matches();
  }

  /** Whether publishing would replace or delete the file at an absolute path. */
  public boolean replaces(String path) {
    return isEarlierResult(path) && file(Storage.nameOf(path)).replaces(path);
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
      deleteRecoveryFile();
      return;
    }
    List<String> earlier =
        new ArrayList<>(present.stream().filter(PartFolder::isEarlierResult).sorted().toList());
    boolean replacesRows = !earlier.isEmpty();
    earlier.removeAll(parts.stream().map(part -> part.target().path()).collect(Collectors.toSet()));
    Swap swap = new Swap(waiting, earlier, workspace.stage(file(SUCCESS), out -> {}));
    if (replacesRows || present.contains(file(RECOVERY).path())) {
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
    StagedFile recovery = workspace.stage(file(RECOVERY), out -> out.accept(steps));
    workspace.keep(swap.parts().stream().map(StagedFile::path).toList());
    rename(List.of(recovery));
    try {
      run(swap);
    } catch (IOException e) {
      throw new IOException(
          Messages.reason(e)
              + ". The folder may be partly replaced, but no row is lost: the staged files and the"
              + " steps that finish it are listed in "
              + recovery.target().path(),
          e);
    }
    deleteRecoveryFile();
  }

  private void deleteRecoveryFile() {
    try {
      store.delete(List.of(file(RECOVERY).path()));
    } catch (IOException e) {
      // It is hidden, and means nothing beside _SUCCESS.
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
