package dev.secsort.internal.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an input is taken for, as a file and as a pipe. */
class TextStreamsTest {
  private static final String ROWS = "b\t9\na\t10\n".repeat(500);

  @TempDir Path folder;

  private String read(String name, byte[] content, @Nullable Charset stated) throws IOException {
    String path = Files.write(folder.resolve(name), content).toString();
    Snapshot file = Snapshot.take(path);
    int offset = TextStreams.textOffset(file, stated);
    try (InputStream in =
        offset < 0 ? TextStreams.open(name, file, stated, () -> {}) : file.stream()) {
      in.skipNBytes(Math.max(0, offset));
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }

  private String pipe(byte[] content) throws IOException {
    String path = Files.write(folder.resolve("pipe"), content).toString();
    try (InputStream in =
        TextStreams.openPipe(new InputFinder.Found("pipe", path, 0, true), null, () -> {})) {
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }

  private void assertReads(byte[] content, String text) throws IOException {
    assertThat(read("in", content, null)).isEqualTo(text);
    assertThat(read("misnamed.gz", content, null)).isEqualTo(text);
    assertThat(pipe(content)).isEqualTo(text);
  }

  private void assertRefused(byte[] content, String words) {
    assertThatThrownBy(() -> read("in", content, null)).hasMessageContaining(words);
    assertThatThrownBy(() -> pipe(content)).hasMessageContaining(words);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }

  private static byte[] pack(String format, String... members) throws Exception {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (String member : members) {
      try (OutputStream out =
          new CompressorStreamFactory().createCompressorOutputStream(format, file)) {
        out.write(bytes(member));
      }
    }
    return file.toByteArray();
  }

  private static byte[] zip(String... names) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(file)) {
      out.setLevel(0);
      for (String name : names) {
        out.putNextEntry(new ZipEntry(name));
        out.write(bytes(name.endsWith("/") ? "" : "a\t1\n"));
      }
    }
    return file.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bzip2", "zstd", "xz", "lz4-framed"})
  void compressionIsKnownByContentAndReadToItsEnd(String format) throws Exception {
    assertReads(pack(format, ROWS, "", "c\t1\n", ""), ROWS + "c\t1\n");
    assertReads(pack(format, ""), "");
    assertRefused(pack(format, "PAR1\025\004\025\0"), "Parquet");

    byte[] two = pack(format, "a\t1\n", "b\t2\n");
    int first = pack(format, "a\t1\n").length;
    for (int length = 0; length < two.length; length++) {
      byte[] cut = Arrays.copyOf(two, length);
      if (length != first) {
        assertThatThrownBy(() -> read("in.gz", cut, null), "cut at %d", length)
            .isInstanceOf(IOException.class);
      }
    }
  }

  @Test
  void aZipIsReadIfItHoldsOneWholeFile() throws IOException {
    assertReads(zip("d/", "d/.DS_Store", "d/a.tsv", "__MACOSX/d/._a.tsv"), "a\t1\n");
    assertRefused(zip("a.tsv", "b.tsv"), "several files ('a.tsv', 'b.tsv')");
    assertRefused(zip("d/"), "no file");
    assertRefused(zip("[Content_Types].xml", "xl/workbook.xml"), "xlsx");
    assertRefused(bytes(new String(zip("a"), ISO_8859_1).replace("a\t1", "a\t2")), "damaged");

    byte[] two = zip("a.tsv", "b.tsv");
    for (int length = 0; length < two.length; length++) {
      byte[] cut = Arrays.copyOf(two, length);
      assertThatThrownBy(() -> read("in.zip", cut, null), "cut at %d", length)
          .isInstanceOf(IOException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "BZh9",
        "x^2",
        "x\001y",
        "x\234",
        "PK",
        "PAR1",
        "ORC",
        "Obj\001",
        "GIF89a",
        "caf\351\0",
        "a\0\0\0\0"
      })
  void textMayStartLikeASignatureOrHoldOddBytes(String start) throws IOException {
    assertReads(bytes(start + "\t1\n" + ROWS), start + "\t1\n" + ROWS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void wideTextWithNoMarkIsToldItsEncoding(String name) throws IOException {
    Charset charset = Charset.forName(name);
    for (String text :
        List.of(
            ROWS,
            "a\t1\n",
            "город\tдом\n".repeat(9),
            "北京市朝阳区\t上海\n".repeat(9),
            "दिल्ली\tमुंबई\n".repeat(9))) {
      assertRefused(text.getBytes(charset), "--encoding " + name);
      assertThat(bytes(read("in", text.getBytes(charset), charset)))
          .isEqualTo(text.getBytes(UTF_8));
    }
  }

  @Test
  void otherBinaryInputIsNamed() throws Exception {
    byte[] noise = new byte[5000];
    new Random(1).nextBytes(noise);

    assertRefused(noise, "binary data");
    assertRefused(new byte[100], "binary data");
    assertRefused(bytes("\211PNG\r\n\032\n"), "PNG image");
    assertRefused(pack("gz", "a".repeat(257) + "ustar\0"), "tar archive");
    assertThatThrownBy(() -> read("part-0.deflate", pack("deflate", ROWS), null))
        .hasMessageContaining("Hadoop .deflate");
    assertThat(bytes(read("in", noise, UTF_8))).isEqualTo(noise);
  }
}
