package dev.secsort.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import dev.secsort.internal.storage.InputFinder;
import dev.secsort.job.JobOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class ParallelTest {
  @TempDir Path folder;

  @Test
  void threadsAreAsFewAsTheMemoryHasRoomFor() {
    JobOptions.Builder remote = JobOptions.builder().inputs(List.of("gs://bucket/in"));

    assertThat(Parallel.threadsFor(remote.memory(512 << 20).build())).isEqualTo(32);
    assertThat(Parallel.threadsFor(remote.memory(32 << 20).build())).isEqualTo(2);
  }

  @Test
  void longRowsAreReadOneItemAtATime() throws IOException {
    Path file = Files.writeString(folder.resolve("in"), "a");

    assertThat(mostAtOnce(file, 1 << 20)).isEqualTo(1);
    assertThat(mostAtOnce(file, 1 << 10)).isEqualTo(2);
  }

  @Test
  void largeWindowsAreUnpackedOneItemAtATime() throws IOException {
    assertThat(mostAtOnce(zstdWithWindow(25), 1)).isEqualTo(1);
    assertThat(mostAtOnce(zstdWithWindow(23), 1)).isEqualTo(2);
    assertThat(mostAtOnce(xzWithWindow(24), 1)).isEqualTo(1);
    assertThat(mostAtOnce(xzWithWindow(23), 1)).isEqualTo(2);
  }

  private Path xzWithWindow(int log) throws IOException {
    Path file = folder.resolve(log + ".xz");
    LZMA2Options options = new LZMA2Options(0);
    options.setDictSize(1 << log);
    try (OutputStream out = new XZOutputStream(Files.newOutputStream(file), options)) {
      out.write('x');
    }
    return file;
  }

  private Path zstdWithWindow(int log) throws IOException {
    Path file = folder.resolve(log + ".zst");
    try (OutputStream out = new ZstdOutputStream(Files.newOutputStream(file)).setLong(log)) {
      out.write('x');
      out.flush(); // So that the size is not known, and the window is stated.
    }
    return file;
  }

  /** Two items read a file, and each stays until the other has read too, or waits for its turn. */
  private static int mostAtOnce(Path file, int readBytes) {
    InputFile input =
        Opener.onWorkers().open(InputFinder.find(List.of(file.toString())).get(0), null);
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    AtomicInteger reads = new AtomicInteger();
    List<Integer> seen =
        Parallel.map(
            List.of(1, 2),
            2,
            item -> {
              threads.add(Thread.currentThread());
              input.read(content -> content.read(0, new byte[readBytes], 0, readBytes));
              reads.incrementAndGet();
              while (reads.get() < 2 && threads.stream().noneMatch(ParallelTest::awaitsLock)) {
                Thread.onSpinWait();
              }
              return reads.get();
            });
    return Collections.min(seen);
  }

  private static boolean awaitsLock(Thread thread) {
    return LockSupport.getBlocker(thread) != null
        && Arrays.stream(thread.getStackTrace())
            .anyMatch(frame -> frame.getMethodName().equals("takeTurn"));
  }
}
