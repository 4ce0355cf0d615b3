package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.BadRowException;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.RowBatch;
import dev.secsort.internal.format.RowReader;
import dev.secsort.internal.storage.Content;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads each file of a table by its own layout, from its start or from anywhere in it. */
final class DelimitedReader implements RowReader {
  /** How far a quick landing looks back for quotes. */
  private static final int QUICK_REACH = 512;

  /** What reads the files of one layout. */
  private record Stages(
      FileLayout layout, RowScanner scanner, RowChecks checks, @Nullable RewrittenRows rewritten) {}

  private final DelimitedTable table;
  private final int columns;
  private final int readBytes;
  private @Nullable Stages stages;

  DelimitedReader(DelimitedTable table, int columns, int readBytes) {
    this.table = table;
    this.columns = columns;
    this.readBytes = readBytes;
  }

  @SuppressWarnings("ReferenceEquality")
  private Stages moveTo(InputFile file) {
    FileLayout layout = Objects.requireNonNull(table.layouts().get(file.path()));
    if (stages == null || stages.layout != layout) {
      stages = stagesFor(layout);
    }
    return stages;
  }

  private Stages stagesFor(FileLayout layout) {
    Heading heading = table.heading();
    TextOptions options = table.options();
    RowScanner scanner;
    RewrittenRows rewritten = null;
    if (!heading.hasDelimitedRows()) {
      scanner = new RowScanner(layout.dialect(), options.fields().size(), readBytes);
      rewritten = new FixedWidthRows(scanner.rows(), options, heading, columns);
    } else if (heading.isConverted() || !layout.sources().isEmpty()) {
      scanner =
          new RowScanner(layout.dialect(), RearrangedRows.fieldsToScan(layout, columns), readBytes);
      rewritten = new RearrangedRows(scanner.rows(), layout, heading, columns);
    } else {
      int fields = heading.isRagged() ? Math.max(columns, heading.names().size()) : columns;
      scanner = new RowScanner(layout.dialect(), fields, readBytes);
    }
    return new Stages(layout, scanner, new RowChecks(layout, options), rewritten);
  }

  @Override
  public void start(Content content, InputFile file) {
    moveTo(file).scanner.start(content, file.dataStart(), file.firstLine());
  }

  @Override
  public void startAt(Content content, InputFile file, long offset, Landing landing)
      throws IOException, BadRowException {
    Stages now = moveTo(file);
    KnownLines known = table.knownLines().computeIfAbsent(file.path(), unused -> new KnownLines());
    new RowFinder(content, now.layout.dialect(), file.dataStart(), known)
        .start(now.scanner, offset, landing == Landing.EXACT ? RowFinder.EXACT : QUICK_REACH);
  }

  @Override
  public boolean nextBatch(long endOffset) throws IOException, BadRowException {
    Stages now = Objects.requireNonNull(stages);
    if (!now.scanner.nextBatch(endOffset)) {
      return false;
    }
    now.checks.apply(now.scanner.rows());
    if (now.rewritten != null) {
      now.rewritten.load();
    }
    return true;
  }

  @Override
  public RowBatch rows() {
    Stages now = Objects.requireNonNull(stages);
    return now.rewritten == null ? now.scanner.rows() : now.rewritten;
  }

  @Override
  public long nextOffset() {
    return stages == null ? 0 : stages.scanner.nextOffset();
  }

  @Override
  public long nextLine() {
    return stages == null ? 0 : stages.scanner.nextLine();
  }
}
