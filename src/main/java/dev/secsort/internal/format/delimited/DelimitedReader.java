package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.RowBatch;
import dev.secsort.internal.format.RowReader;
import dev.secsort.internal.storage.Content;
import java.io.IOException;
import java.util.Map;

/** A {@link RowScanner} that can start anywhere in a file. */
record DelimitedReader(RowScanner scanner, Dialect dialect, Map<String, KnownLines> knownLines)
    implements RowReader {
  /** How far a quick landing looks back for quotes. */
  private static final int QUICK_REACH = 512;

  @Override
  public void start(Content content, InputFile file) {
    scanner.start(content, file.dataStart(), file.firstLine());
  }

  @Override
  public void startAt(Content content, InputFile file, long offset, Landing landing)
      throws IOException, BadRowException {
    KnownLines known = knownLines.computeIfAbsent(file.path(), unused -> new KnownLines());
    new RowFinder(content, dialect, file.dataStart(), known)
        .start(scanner, offset, landing == Landing.EXACT ? RowFinder.EXACT : QUICK_REACH);
  }

  @Override
  public boolean nextBatch(long endOffset) throws IOException, BadRowException {
    return scanner.nextBatch(endOffset);
  }

  @Override
  public RowBatch rows() {
    return scanner.rows();
  }

  @Override
  public long nextOffset() {
    return scanner.nextOffset();
  }

  @Override
  public long nextLine() {
    return scanner.nextLine();
  }
}
