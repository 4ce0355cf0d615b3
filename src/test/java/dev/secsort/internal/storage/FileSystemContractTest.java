package dev.secsort.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.secsort.SortFiles;
import dev.secsort.error.UsageException;
import dev.secsort.internal.beam.files.Driver;
import dev.secsort.internal.format.Opener;
import dev.secsort.internal.format.Source;
import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.internal.job.write.Destination;
import dev.secsort.internal.scratch.Scratch;
import dev.secsort.internal.storage.Sites.Kind;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Finding, reading and publishing files must be the same on every file system. */
class FileSystemContractTest {
  @TempDir static Path folder;
  private static Sites sites;
  @TempDir Path scratchFolder;

  @BeforeAll
  static void start() throws IOException {
    sites = new Sites(folder);
  }

  @AfterAll
  static void stop() {
    sites.close();
  }

  private static List<String> find(Site site, String pattern) {
    return InputFinder.find(List.of(site.root() + pattern)).stream()
        .map(file -> file.path().substring(site.root().length()))
        .toList();
  }

  private static Source plan(Site site, String name) {
    return Opener.onWorkers()
        .open(InputFinder.find(List.of(site.root() + name)).get(0), null)
        .source();
  }

  private static String read(Source source) throws IOException {
    byte[] bytes = new byte[1 << 20];
    try (Content content = source.open()) {
      return new String(bytes, 0, content.read(0, bytes, 0, bytes.length), UTF_8);
    }
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static StagedFile stage(Workspace workspace, String path, String text) {
    return workspace.stage(new Target(path, path, false), out -> out.accept(UTF_8.encode(text)));
  }

  private Workspace newWorkspace() {
    return Workspace.inProcess(Scratch.create(scratchFolder));
  }

  @ParameterizedTest
  @EnumSource
  void aPatternGivesTheSameFilesInTheSameOrder(Kind kind) throws IOException {
    Site site = sites.open(kind);
    String tree =
        "ev/_SUCCESS;ev/.x;ev/day=1/a;ev/day=1/_tmp/a;ev/day=1.5;ev/day=2/b;ev2/c;logs/z.tsv;"
            + "logs/a/y.tsv;logs/a/y.csv;logs/a/b/x.tsv;logs/.old/w.tsv;odd/city=New York/a;"
            + "odd/ts=10%3A00/a;odd/run[1]/a+b;odd/run1/a;odd/é";
    for (String name : tree.split(";", -1)) {
      site.put(name, "");
    }
    String expected =
        """
        ev -> ev/day=1/a;ev/day=1.5;ev/day=2/b
        ev/ -> ev/day=1/a;ev/day=1.5;ev/day=2/b
        ev/* -> ev/_SUCCESS;ev/day=1/a;ev/day=1.5;ev/day=2/b
        ev/*/ -> ev/day=1/a;ev/day=2/b
        ev/.* -> ev/.x
        ev/day=? -> ev/day=1/a;ev/day=2/b
        ev/day=[!1]/* -> ev/day=2/b
        ev*/{c,day=2} -> ev/day=2/b;ev2/c
        logs/*.tsv -> logs/z.tsv
        logs/**/*.tsv -> logs/z.tsv;logs/a/y.tsv;logs/a/b/x.tsv
        logs/**/* -> logs/a/b/x.tsv;logs/a/y.csv;logs/a/y.tsv;logs/z.tsv
        logs/a/y.[a-d]sv -> logs/a/y.csv
        odd -> odd/city=New York/a;odd/run1/a;odd/run[1]/a+b;odd/ts=10%3A00/a;odd/é
        odd/city=New York -> odd/city=New York/a
        odd/ts=10%3A00/a -> odd/ts=10%3A00/a
        odd/run[1]/* -> odd/run[1]/a+b
        odd/run[0-9] -> odd/run1/a
        odd/run\\[?\\] -> odd/run[1]/a+b
        """;

    for (String line : expected.lines().toList()) {
      String pattern = line.substring(0, line.indexOf(" -> "));
      assertThat(pattern + " -> " + String.join(";", find(site, pattern))).isEqualTo(line);
    }
    for (String missing : List.of("e", "ev/*.tsv", "none/*", "ev/day=1.5/*", "ev/[")) {
      assertThatThrownBy(() -> find(site, missing), missing).isInstanceOf(UsageException.class);
    }
  }

  @Test
  void anS3ObjectThatVanishesDuringTheListingHidesNoOther() throws IOException {
    Site.Bucket site = (Site.Bucket) sites.open(Kind.S3);
    for (String name : List.of("ev", "ev/", "ev/a", "ev/day=1/", "ev/day=1/b", "ev/day=1/gone")) {
      site.put(name, "");
    }
    sites.s3.vanishing.add(site.prefix() + "ev/day=1/gone");

    assertThat(find(site, "ev")).containsExactly("ev/a", "ev/day=1/b");
  }

  @ParameterizedTest
  @EnumSource
  void aFileThatIsReplacedAfterPlanningIsNotRead(Kind kind) throws IOException {
    Site site = sites.open(kind);
    for (String next : List.of("new\n", "n\n", "old\nand more\n")) {
      site.put("in [1]%20", "old\n");
      site.put("in.gz", gzip("old\n"));
      List<Source> sources = List.of(plan(site, "in [1]%20"), plan(site, "in.gz"));
      for (Source source : sources) {
        assertThat(read(source)).isEqualTo("old\n");
      }
      site.put("in [1]%20", next);
      site.put("in.gz", gzip(next));

      for (Source source : sources) {
        assertThatThrownBy(() -> read(source))
            .hasMessage("it was replaced or rewritten while it was being read");
      }
    }
  }

  @Test
  void aLocalFileMayGrowButNotBeRewritten() throws IOException {
    Site.Local site = (Site.Local) sites.open(Kind.LOCAL);
    Path file = Files.writeString(site.folder().resolve("in"), "old\n");
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    Source source = plan(site, "in");

    Files.writeString(file, "more\n", APPEND);
    assertThat(read(source)).isEqualTo("old\n");
    for (String next : List.of("new\n", "new\nand more\n")) {
      Files.writeString(file, next);
      assertThatThrownBy(() -> read(source))
          .hasMessage("it was replaced or rewritten while it was being read");
    }
  }

  @Test
  void aJobFailsIfItsInputIsRenamedOverBetweenSplits() throws IOException {
    Site site = sites.open(Kind.LOCAL);
    site.put("in", "old\t1\n".repeat(1000));
    JobOptions job =
        JobOptions.builder()
            .inputs(List.of(site.root() + "in"))
            .output(site.root() + "out")
            .build();
    JobListener replacer =
        new JobListener() {
          @Override
          public void note(String message) {}

          @Override
          public synchronized void advance(Phase phase, double share) {
            assertThat(catchThrowable(() -> site.put("in", "new\t1\n".repeat(1000)))).isNull();
          }
        };

    assertThatThrownBy(
            () -> Driver.run(job, new Tuning(600, 600, 600, 600, 600), sites.options, replacer))
        .hasMessage(
            "cannot read "
                + site.root()
                + "in: it was replaced or rewritten while it was being read");
    assertThat(site.files()).containsOnlyKeys("in");
  }

  @Test
  void anHdfsFileThatIsStillOpenIsReadAsFarAsItHasBeenFlushed() throws IOException {
    Site.Hdfs site = (Site.Hdfs) sites.open(Kind.HDFS);
    Source source;
    try (FSDataOutputStream out = site.client().create(site.path("log"))) {
      for (String row : List.of("a\n", "b\n")) {
        out.writeBytes(row);
        out.hflush();
      }
      source = plan(site, "log");
      out.writeBytes("later\n");
      out.hflush();
      assertThat(read(source)).isEqualTo("a\nb\n");
    }
    assertThat(read(source)).isEqualTo("a\nb\n");
  }

  @ParameterizedTest
  @CsvSource({"GCS, in.tsv", "GCS, in.tsv.gz", "S3, in.tsv", "S3, in.tsv.gz"})
  void anObjectWithGzipEncodingIsReadWhole(Kind kind, String name) throws IOException {
    Site.Bucket site = (Site.Bucket) sites.open(kind);
    String rows = IntStream.range(0, 10_000).mapToObj(row -> row + "\n").collect(joining());
    site.put(name, gzip(rows));
    sites.cloud.storage.gzipEncoded.add(site.prefix() + name);
    sites.s3.gzipEncoded.add(site.prefix() + name);

    assertThat(read(plan(site, name))).isEqualTo(rows);
  }

  @ParameterizedTest
  @EnumSource
  void aFolderIsSortedOntoItself(Kind kind) throws IOException {
    Site site = sites.open(kind);
    String name = "a b%20[1]/";
    site.put(name + "part-00000", "c\t3\n");
    site.put(name + "part-000001", "b\t2\n");
    site.put(name + "part-00002", "a\t1\n");

    SortFiles.from(site.root() + name)
        .withHeader(false)
        .withOverwrite()
        .to(site.root() + name)
        .run(sites.options);

    assertThat(site.files())
        .isEqualTo(Map.of(name + "part-00000", "a\t1\nb\t2\nc\t3\n", name + "_SUCCESS", ""));
  }

  @ParameterizedTest
  @EnumSource
  void anOutputOfTheWrongKindIsRefused(Kind kind) throws IOException {
    Site site = sites.open(kind);
    site.put("sorted/day=1/a", "");
    site.put("file", "x");

    Map.of("sorted", "Is a directory", "sorted/", "is not empty", "file/", "Not a directory")
        .forEach(
            (output, why) ->
                assertThatThrownBy(
                        () ->
                            Destination.of(
                                JobOptions.builder()
                                    .inputs(List.of("in"))
                                    .output(site.root() + output)
                                    .build()))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining(why));
  }

  @Test
  void aReplacedHdfsFileKeepsItsPermissions() throws IOException {
    Site.Hdfs site = (Site.Hdfs) sites.open(Kind.HDFS);
    site.put("out", "old");
    site.client().setPermission(site.path("out"), new FsPermission("600"));
    site.client().setOwner(site.path("out"), null, "finance");

    try (Workspace workspace = newWorkspace()) {
      stage(workspace, site.root() + "out", "new").publish();
    }

    assertThat(site.files()).isEqualTo(Map.of("out", "new"));
    assertThat(site.client().getFileStatus(site.path("out")))
        .returns(new FsPermission("600"), file -> file.getPermission())
        .returns("finance", file -> file.getGroup());
  }

  /** Closing the scratch space is all that a signal does. */
  @ParameterizedTest
  @EnumSource
  void aSignalLeavesNoStagedFile(Kind kind) throws IOException {
    Site site = sites.open(kind);
    site.put("out", "old");
    Scratch scratch = Scratch.create(scratchFolder);
    Workspace workspace = Workspace.inProcess(scratch);
    String path = site.root() + "out";
    stage(workspace, path, "finished");

    workspace.stage(
        new Target(path, path, false),
        out -> {
          out.accept(UTF_8.encode("half"));
          scratch.close();
        });

    assertThat(site.files()).containsOnlyKeys("out");
    assertThat(sites.s3.uploads).isEmpty();
  }

  // Publishing a folder.

  private static final Map<String, String> OLD =
      Map.of("part-00000", "c\n", "part-00001", "b\n", "part-00002", "a\n", "_SUCCESS", "");
  private static final Map<String, String> NEW =
      Map.of("part-00000", "a\nb\n", "part-00001", "c\n", "_SUCCESS", "");

  private static Site withOldResult(Kind kind) throws IOException {
    Site site = sites.open(kind);
    for (String name : OLD.keySet()) {
      site.put(name, OLD.get(name));
    }
    return site;
  }

  private static List<StagedFile> stageNewParts(Site site, Workspace workspace) throws IOException {
    workspace.createFolder(workspace.folder());
    return Stream.of("part-00000", "part-00001")
        .map(name -> stage(workspace, site.root() + name, NEW.get(name)))
        .toList();
  }

  private static Target rootOf(Site site) {
    return new Target(site.root(), site.root(), false);
  }

  private static Map<String, String> visible(Map<String, String> files) {
    Map<String, String> visible = new TreeMap<>(files);
    visible.keySet().removeIf(name -> name.startsWith("."));
    return visible;
  }

  /** What a user would have after taking the steps in the file that the message names. */
  private static Map<String, String> recover(Site site, String message) throws IOException {
    Map<String, String> files = site.files();
    String recovery = message.substring(message.indexOf(site.root()) + site.root().length());
    for (String line : files.get(recovery).lines().skip(1).toList()) {
      String[] step = line.replace(site.root(), "").split("\t", -1);
      String text = step[0].equals("create") ? "" : files.remove(step[1]);
      if (text != null && !step[0].equals("delete")) {
        files.put(step[step.length - 1], text);
      }
    }
    return visible(files);
  }

  @ParameterizedTest
  @EnumSource
  void noFailureWhilePublishingLosesARowOrMarksAMixture(Kind kind) throws IOException {
    int failures = 0;
    for (int point = 0; ; point++) {
      Site site = withOldResult(kind);
      FailingStore store = new FailingStore(Storage.storeOf(site.root()), point / 2);
      Throwable failure;
      try (Workspace workspace =
          point % 2 == 0 ? newWorkspace() : SharedWorkspace.beside(rootOf(site), null)) {
        List<StagedFile> parts = stageNewParts(site, workspace);
        failure =
            catchThrowable(() -> new PartFolder(rootOf(site), store).publish(parts, workspace));
      }

      Map<String, String> result = visible(site.files());
      if (result.containsKey("_SUCCESS")) {
        assertThat(result).isIn(OLD, NEW);
      } else {
        assertThatThrownBy(() -> find(site, "part-*")).hasMessageContaining("partly replaced");
      }
      if (failure == null) {
        assertThat(result).isEqualTo(NEW);
      } else if (failure.getMessage().equals("injected")) {
        assertThat(result).isEqualTo(OLD);
      } else {
        assertThat(recover(site, failure.getMessage())).isEqualTo(NEW);
      }
      failures += failure == null ? 0 : 1;
      if (!store.hasFailed()) {
        assertThat(site.files()).isEqualTo(NEW);
        break;
      }
    }
    assertThat(failures).isEqualTo(2 * 9);
  }

  @ParameterizedTest
  @EnumSource
  void aRetryFinishesWhatAFailedAttemptBegan(Kind kind) throws IOException {
    Site site = withOldResult(kind);
    SharedWorkspace first = SharedWorkspace.beside(rootOf(site), null);
    List<StagedFile> parts = stageNewParts(site, first);
    Store failing = new FailingStore(Storage.storeOf(site.root()), 4);
    assertThatThrownBy(() -> new PartFolder(rootOf(site), failing).publish(parts, first))
        .hasMessageStartingWith("injected");

    for (int retry = 0; retry < 2; retry++) {
      new PartFolder(rootOf(site)).publish(parts, new SharedWorkspace(first.folder(), null));
    }

    new SharedWorkspace(first.folder(), null).close();
    assertThat(site.files()).isEqualTo(NEW);
  }

  @Test
  void aMarkerThatS3QuietlyKeepsStopsThePublishing() throws IOException {
    Site.Bucket site = (Site.Bucket) withOldResult(Kind.S3);
    sites.s3.undeletable.add(site.prefix() + "_SUCCESS");

    try (Workspace workspace = newWorkspace()) {
      List<StagedFile> parts = stageNewParts(site, workspace);
      assertThatThrownBy(() -> new PartFolder(rootOf(site)).publish(parts, workspace))
          .hasMessageContaining("not allowed to delete " + site.root() + "_SUCCESS");
    }

    assertThat(visible(site.files())).isEqualTo(OLD);
  }

  @Test
  void aHugeFileOnS3GetsLargerParts() throws IOException {
    Site.Bucket site = (Site.Bucket) sites.open(Kind.S3);
    Target target = new Target("out", site.root() + "out", false);
    Map<Long, Integer> partsFor6Mb = new TreeMap<>();

    try (Workspace workspace = newWorkspace()) {
      for (long gigabytes : new long[] {70, 1}) {
        String path =
            workspace
                .stage(target, gigabytes << 30, out -> out.accept(ByteBuffer.allocate(6 << 20)))
                .path();
        partsFor6Mb.put(gigabytes, sites.s3.partCounts.get(site.prefix() + Storage.nameOf(path)));
      }
    }

    assertThat(partsFor6Mb).isEqualTo(Map.of(70L, 1, 1L, 2));
  }
}
