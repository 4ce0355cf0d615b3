package dev.secsort.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompressionTest {
  private final ByteArrayOutputStream file = new ByteArrayOutputStream();

  private static void write(OutputStream member, String text) throws IOException {
    try (member) {
      member.write(text.getBytes(UTF_8));
    }
  }

  private static String unpack(Compression compression, byte[] packed) throws IOException {
    try (InputStream in = compression.unpack(new ByteArrayInputStream(packed))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2"})
  void zerosMayFollowTheLastMember(Compression compression) throws IOException {
    write(compression.pack(file), "one ");
    write(compression.pack(file), "");
    write(compression.pack(file), "two".repeat(100_000));
    for (int zeros : new int[] {0, 1, 300_000}) {
      assertThat(unpack(compression, Arrays.copyOf(file.toByteArray(), file.size() + zeros)))
          .isEqualTo("one " + "two".repeat(100_000));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2"})
  void zerosBetweenMembersAreDamage(Compression compression) throws IOException {
    write(compression.pack(file), "one");
    file.write(new byte[512]);
    write(compression.pack(file), "two");

    assertThatThrownBy(() -> unpack(compression, file.toByteArray())).hasMessageContaining("zeros");
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2", "ZSTD"})
  void aCutAnywhereInALaterMemberIsAnError(Compression compression) throws IOException {
    write(compression.pack(file), "one");
    int first = file.size();
    write(compression.pack(file), "two");

    for (int length = first + 1; length < file.size(); length++) {
      byte[] cut = Arrays.copyOf(file.toByteArray(), length);
      assertThatThrownBy(() -> unpack(compression, cut)).isInstanceOf(IOException.class);
    }
  }

  @Test
  void aZstdWindowBeyondTheMemoryBoundIsRefusedWithTheWayRound() throws IOException {
    ZstdOutputStream member = new ZstdOutputStream(file).setLong(27);
    member.write('x');
    member.flush(); // So that the size is not known, and the window is stated.
    member.close();
    byte[] packed = file.toByteArray();
    assertThat(unpack(Compression.ZSTD, packed)).isEqualTo("x");

    packed[5] = (byte) ((30 - 10) << 3); // The window's exponent, as --long=30 writes it.

    assertThatThrownBy(() -> unpack(Compression.ZSTD, packed))
        .hasMessageContainingAll("128 MB", "zstd -dc --long=31");
  }
}
