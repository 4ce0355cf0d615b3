package dev.secsort.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.error.SortException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Text in another encoding, as UTF-8. Unlike a Reader, it can name the line of a bad byte. */
final class Utf8Transcoder extends InputStream {
  private static final int CHUNK = 32 << 10;

  private final String file;
  private final InputStream source;
  private final CharsetDecoder decoder;
  private final ByteBuffer undecoded = ByteBuffer.allocate(CHUNK);
  private final CharBuffer decoded = CharBuffer.allocate(4 * CHUNK);
  private ByteBuffer encoded = ByteBuffer.allocate(0);
  private boolean ended;
  private long line = 1;
  private char previous;

  Utf8Transcoder(String file, InputStream source, Charset charset) {
    this.file = file;
    this.source = source;
    this.decoder = charset.newDecoder();
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    while (!encoded.hasRemaining() && !ended) {
      transcodeChunk();
    }
    int count = Math.min(length, encoded.remaining());
    encoded.get(into, at, count);
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  private void transcodeChunk() throws IOException {
    int count = source.readNBytes(undecoded.array(), undecoded.position(), undecoded.remaining());
    ended = count < undecoded.remaining();
    CoderResult result =
        decoder.decode(
            undecoded.position(undecoded.position() + count).flip(), decoded.clear(), ended);
    undecoded.compact();
    String text = decoded.flip().toString();
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      line += next == '\r' || (next == '\n' && previous != '\r') ? 1 : 0;
      previous = next;
    }
    if (result.isError()) {
      throw new SortException(
          file + ":" + line + ": this line is not valid " + decoder.charset() + "; see --encoding");
    }
    encoded = ByteBuffer.wrap(text.getBytes(UTF_8));
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
