package dev.secsort.internal.job.plan;

import dev.secsort.error.SortException;
import dev.secsort.internal.format.delimited.BadRowException;
import dev.secsort.internal.format.delimited.HeadRow;
import dev.secsort.internal.format.delimited.KnownLines;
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
 * @param knownLines what this process has learnt of its quotes, to find rows sooner
 */
public record InputFile(
    String name, String path, Source source, long dataStart, long firstLine, KnownLines knownLines)
    implements Serializable {

  InputFile after(HeadRow header) {
    return new InputFile(
        name, path, source, header.nextOffset(), header.nextLine(), new KnownLines());
  }

  long dataBytes() {
    return Math.max(source.canSplit() ? 0 : 1, source.size() - dataStart);
  }

  /** Work on an input's text. */
  interface Reader<T> {
    T read(Content content) throws IOException, BadRowException;
  }

  /** Opens the text for one piece of work, and words its failures. */
  <T> T read(Reader<T> reader) {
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
