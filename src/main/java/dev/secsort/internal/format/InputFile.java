package dev.secsort.internal.format;

import dev.secsort.error.SortException;
import dev.secsort.internal.storage.Content;
import java.io.IOException;
import java.io.Serializable;

/**
 * One input.
 *
 * @param name what to call it in messages
 * @param path where the user keeps it, though a copy may be read
 * @param dataStart the offset after its byte order mark, title and header
 * @param firstLine the number of the line at that offset
 */
public record InputFile(String name, String path, Source source, long dataStart, long firstLine)
    implements Serializable {

  public InputFile startingAt(long offset, long line) {
    return new InputFile(name, path, source, offset, line);
  }

  public long dataBytes() {
    return Math.max(source.canSplit() ? 0 : 1, source.size() - dataStart);
  }

  /** Work on an input's text. */
  public interface Reader<T> {
    T read(Content content) throws IOException, BadRowException;
  }

  /** Opens the text for one piece of work, and words its failures. */
  public <T> T read(Reader<T> reader) {
    try (Content content = source.open()) {
      return reader.read(content);
    } catch (IOException e) {
      throw unreadable(e);
    } catch (BadRowException e) {
      throw faultAt(e.line(), e.reason());
    }
  }

  public SortException unreadable(IOException cause) {
    return SortException.cannot("read " + name, cause);
  }

  public SortException faultAt(long line, String reason) {
    return new SortException(name + ":" + line + ": " + reason);
  }
}
