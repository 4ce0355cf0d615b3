package dev.secsort.internal.job.read;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.RowBatch;
import dev.secsort.internal.format.RowReader;
import dev.secsort.internal.job.plan.Input;
import dev.secsort.internal.job.plan.Split;
import dev.secsort.internal.job.record.RecordSchema;
import dev.secsort.internal.job.record.RowEncoder;
import dev.secsort.internal.sort.Batch;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.storage.Content;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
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
  private final UnaryOperator<Content> view;
  private final boolean countsTexts;
  private final RowReader reader;
  private final RowEncoder encoder;
  private final RowCount encoded = new RowCount();
  private final Counter output;

  private @Nullable Content content;
  private int file;
  private long startOffset;
  private long bytesOfEarlierFiles;

  private long emptyRows;
  private long rowsRejected;
  private SplitReport.@Nullable Failure failure;

  /**
   * With no place for rejects, any bad row is a failure. This closes {@code rejects}.
   *
   * @param view gives what to read each file through
   * @param countsTexts the checksum is of the rows' prepared texts, and not of their records
   */
  public SplitReader(
      Input input,
      Split split,
      @Nullable Rejects rejects,
      UnaryOperator<Content> view,
      boolean countsTexts,
      Consumer<Batch> batches) {
    this.countsTexts = countsTexts;
    output = new Counter(batches);
    this.view = view;
    this.input = input;
    this.split = split;
    this.rejects = rejects;
    RecordSchema schema = input.sides().get(split.side());
    reader = schema.newReader(READ_BYTES);
    encoder = new RowEncoder(schema, split.index());
    file = split.firstFile() - 1;
  }

  /** Hands on a few more rows, or perhaps none, and says whether there may be more. */
  public boolean advance() {
    if (failure != null || (content == null && file + 1 == split.endFile())) {
      return false;
    }
    try {
      if (content == null) {
        openNextFile();
      }
      if (reader.nextBatch(split.end())) {
        encoder.encode(file, reader.rows(), output);
      } else {
        closeFile();
      }
    } catch (BadRowException e) {
      failure = new SplitReport.Failure(file, e.line(), e.reason());
    } catch (IOException e) {
      throw input.files().get(file).unreadable(e);
    }
    return true;
  }

  private void openNextFile() throws IOException, BadRowException {
    bytesOfEarlierFiles = bytesRead();
    InputFile next = input.files().get(++file);
    content = next.source().open();
    Content text = view.apply(content);
    if (split.continuesFile()) {
      reader.startAt(text, next, split.start(), RowReader.Landing.EXACT);
    } else {
      reader.start(text, next);
    }
    startOffset = reader.nextOffset();
  }

  private final class Counter implements RowEncoder.Output {
    private final Consumer<Batch> batches;

    Counter(Consumer<Batch> batches) {
      this.batches = batches;
    }

    @Override
    public void accept(Batch batch) {
      if (countsTexts) {
        encoded.acceptTexts(texts().get(0), batch.from(), batch.to());
      } else {
        batch.drainTo(encoded);
      }
      batches.accept(batch);
    }

    @Override
    public void empty(RowBatch rows, int row) {
      emptyRows += rows.isBlankLine(row) ? 0 : 1;
    }

    @Override
    public void bad(RowBatch rows, int row, String reason, boolean rejectable)
        throws BadRowException {
      if (rejects == null || !rejectable) {
        boolean isShort = rows.width(row) < input.sides().get(split.side()).widths().needed();
        String remedy = rejectable && isShort ? "; --rejects FILE sets such rows aside" : "";
        throw new BadRowException(rows.line(row), reason + remedy);
      }
      rowsRejected++;
      rejects.add(file, rows, row, reason);
    }
  }

  /** The file that the last batch came from. */
  InputFile file() {
    return input.files().get(file);
  }

  /** The line of a row of the last batch. */
  long lineOf(int row) {
    return reader.rows().line(row);
  }

  /** What the output format prepared of the last batch. */
  public List<Slices> texts() {
    return encoder.texts();
  }

  public long bytesRead() {
    return bytesOfEarlierFiles + reader.nextOffset() - startOffset;
  }

  public SplitReport report() {
    return new SplitReport(
        split,
        new SplitReport.Span(startOffset, reader.nextOffset(), reader.nextLine()),
        encoded.rows() + emptyRows + rowsRejected,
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
