package dev.secsort.read;

import dev.secsort.plan.Input;
import dev.secsort.plan.InputFile;
import dev.secsort.plan.Split;
import dev.secsort.sort.Batch;
import dev.secsort.sort.RowCount;
import dev.secsort.table.BadRowException;
import dev.secsort.table.Content;
import dev.secsort.table.RowEncoder;
import dev.secsort.table.RowFinder;
import dev.secsort.table.RowScanner;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a split's rows as batches of records.
 *
 * <p>A bad row ends the reading but is not thrown: only the reports of all splits together can say
 * which bad row is the first, and on what line.
 */
public final class SplitReader implements AutoCloseable {
  /** Small enough that bytes are still in cache when they are scanned. */
  private static final int READ_BYTES = 128 << 10;

  private final Input input;
  private final Split split;
  private final @Nullable Rejects rejects;
  private final RowScanner scanner;
  private final RowEncoder encoder;
  private final RowCount encoded = new RowCount();
  private final long[] lines = new long[Batch.FULL_COUNT];

  private @Nullable Content content;
  private int file;
  private long startOffset;
  private long bytesOfEarlierFiles;
  private long rowsRead;
  private long emptyRows;
  private long rowsRejected;
  private SplitReport.@Nullable Failure failure;

  /** With no place for rejects, any bad row is a failure. This closes {@code rejects}. */
  public SplitReader(Input input, Split split, @Nullable Rejects rejects) {
    this.input = input;
    this.split = split;
    this.rejects = rejects;
    scanner = input.schema().newScanner(READ_BYTES);
    encoder = new RowEncoder(input.schema());
    file = split.firstFile() - 1;
  }

  /** Refills the batch from one file, perhaps with nothing, and says whether there was more. */
  public boolean fill(Batch batch) {
    batch.clear();
    if (failure != null || (content == null && file + 1 == split.endFile())) {
      return false;
    }
    try {
      if (content == null) {
        openNextFile();
      }
      if (!readRows(batch)) {
        closeFile();
      }
    } catch (BadRowException e) {
      failure = new SplitReport.Failure(file, e.line(), e.reason());
    } catch (IOException e) {
      throw input.files().get(file).unreadable(e);
    }
    for (int i = 0; i < batch.count(); i++) {
      encoded.accept(batch.bytes(), batch.start(i));
    }
    return true;
  }

  private void openNextFile() throws IOException, BadRowException {
    bytesOfEarlierFiles = bytesRead();
    InputFile next = input.files().get(++file);
    encoder.enterFile(file);
    content = next.source().open();
    if (split.continuesFile()) {
      new RowFinder(content, input.schema().dialect(), next.dataStart())
          .start(scanner, split.start(), RowFinder.EXACT);
    } else {
      scanner.start(content, next.dataStart(), next.firstLine());
    }
    startOffset = scanner.nextOffset();
  }

  /** Says whether the file has more rows for this split. */
  private boolean readRows(Batch batch) throws IOException, BadRowException {
    long end = split.end();
    while (!batch.isFull()) {
      if (scanner.nextOffset() >= end || !scanner.next()) {
        return false;
      }
      if (scanner.isEmpty()) {
        countEmptyRow();
        continue;
      }
      rowsRead++;
      RowEncoder.Fault fault = encoder.encode(scanner, batch.sink());
      if (fault == null) {
        lines[batch.count()] = scanner.line();
        batch.added(Input.position(file, scanner.nextOffset()));
      } else {
        batch.abandon();
        reject(fault);
      }
    }
    return true;
  }

  private void countEmptyRow() {
    if (scanner.hasDelimiters()) {
      rowsRead++;
      emptyRows++;
    }
  }

  private void reject(RowEncoder.Fault fault) throws BadRowException {
    if (rejects == null || !fault.rejectable()) {
      throw new BadRowException(scanner.line(), fault.reason());
    }
    rowsRejected++;
    rejects.add(file, scanner, fault.reason());
  }

  /** The file that the last batch came from. */
  InputFile file() {
    return input.files().get(file);
  }

  /** The line of a record of the last batch. */
  long lineOf(int index) {
    return lines[index];
  }

  public long bytesRead() {
    return bytesOfEarlierFiles + scanner.nextOffset() - startOffset;
  }

  public SplitReport report() {
    return new SplitReport(
        split,
        new SplitReport.Span(startOffset, scanner.nextOffset(), scanner.nextLine()),
        rowsRead,
        encoded,
        emptyRows,
        rowsRejected,
        rejects == null ? List.of() : rejects.finish(),
        encoder.tallies(),
        failure);
  }

  private void closeFile() {
    try (Content open = content) {
      content = null;
    } catch (IOException e) {
      throw file().unreadable(e);
    }
  }

  @Override
  public void close() {
    try (rejects) {
      closeFile();
    }
  }
}
