package dev.secsort.internal.job.read;

import dev.secsort.error.SortException;
import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.TypeMessages;
import dev.secsort.internal.group.Accounts;
import dev.secsort.internal.job.plan.Input;
import dev.secsort.internal.job.record.RecordSchema;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.order.TypeInference;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.storage.Section;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The sum of the splits' reports, added in input order, which gives their lines true numbers. */
public final class Ledger implements Serializable {
  private static final long serialVersionUID = 1;

  private record RejectsOfSplit(List<Section> sections, long lineBase) implements Serializable {}

  private final RowCount encoded = new RowCount();

  /** For each side, one for each typed column. */
  private final Map<Integer, List<Tally>> tallies = new HashMap<>();

  /** For each split, what its lines are counted from. */
  private final List<Long> lineBases = new ArrayList<>();

  private final List<RejectsOfSplit> rejects = new ArrayList<>();
  private final RejectedSides rejectedSides = new RejectedSides();
  private SplitReport.Span previous = new SplitReport.Span(0, 0, 0);
  private SplitReport.@Nullable Failure failure;
  private int splits;
  private long rowsRead;
  private long emptyRows;
  private long rowsRejected;

  public void add(SplitReport report) {
    if (failure != null) {
      return;
    }
    if (report.split().index() != splits++) {
      throw new SortException("internal check failed: split " + (splits - 1) + " is not in turn");
    }
    boolean continues = report.split().continuesFile();
    long lineBase = continues ? previous.endLine() : 0;
    lineBases.add(lineBase);
    SplitReport.Span span = report.span();
    SplitReport.Failure own = report.failure();
    if (own != null) {
      failure = new SplitReport.Failure(own.file(), lineBase + own.line(), own.reason());
      return;
    } else if (continues && span.startOffset() != previous.endOffset()) {
      String reason = "rows here cannot be told apart; was the file changed while it was read?";
      failure = new SplitReport.Failure(report.split().firstFile(), lineBase, reason);
      return;
    }
    previous = new SplitReport.Span(0, span.endOffset(), lineBase + span.endLine());
    rowsRead += report.rowsRead();
    emptyRows += report.emptyRows();
    rowsRejected += report.rowsRejected();
    encoded.add(report.encoded());
    rejectedSides.add(report, lineBase);
    if (!report.rejects().isEmpty()) {
      rejects.add(new RejectsOfSplit(report.rejects(), lineBase));
    }
    for (int column = 0; column < report.tallies().size(); column++) {
      tallyOf(report.split().side(), column).addAll(report.tallies().get(column), lineBase);
    }
  }

  private Tally tallyOf(int side, int column) {
    List<Tally> ofSide = tallies.computeIfAbsent(side, unused -> new ArrayList<>());
    while (ofSide.size() <= column) {
      ofSide.add(new Tally());
    }
    return ofSide.get(column);
  }

  private Tally knownTally(int side, int column) {
    List<Tally> ofSide = tallies.get(side);
    return ofSide == null ? new Tally() : ofSide.get(column);
  }

  /** As {@code FILE:LINE}. */
  public String placeOf(Accounts.Origin row, Input input) {
    return input.files().get(row.file()).name() + ":" + (lineBases.get(row.split()) + row.line());
  }

  /** Throws for the first bad row, or for a column whose totals disagree with its sample. */
  public void verify(Input input, int plannedSplits) {
    verifyRows(input, plannedSplits);
    for (int side = 0; side < input.sides().size(); side++) {
      for (int column = 0; column < input.sides().get(side).typed().size(); column++) {
        verifyType(input, side, column);
      }
    }
  }

  /** Throws for the first bad row. */
  void verifyRows(Input input, int plannedSplits) {
    if (failure != null) {
      throw input.files().get(failure.file()).faultAt(failure.line(), failure.reason());
    } else if (splits != plannedSplits) {
      throw new SortException(
          "internal check failed: " + splits + " of " + plannedSplits + " splits were read");
    }
    rejectedSides.requireNone(input);
  }

  private void verifyType(Input input, int side, int column) {
    RecordSchema schema = input.sides().get(side);
    KeyColumn key = schema.typed().get(column);
    Tally totals = knownTally(side, column);
    Tally shared =
        column < schema.keyCount()
            ? Tally.sum(
                IntStream.range(0, input.sides().size())
                    .mapToObj(each -> knownTally(each, column))
                    .toList())
            : totals;
    TypeInference inference = key.infer(totals, shared);
    TypeMessages messages = new TypeMessages(key);
    Tally.Example open = inference.openValue(totals);
    Tally.Example odd = inference.valueAgainst(key.rule().format(), totals);
    Tally.Example text = totals.firstText();
    if (open != null) {
      throw faultAt(input, open, messages.ambiguity(open, inference));
    } else if (text != null && key.fellBackToText() && !shared.markers().isEmpty()) {
      throw faultAt(input, text, messages.commonMarkers(shared.markers()));
    } else if (odd != null) {
      throw faultAt(input, odd, messages.contradiction(inference, odd));
    }
  }

  private static SortException faultAt(Input input, Tally.Example value, String reason) {
    return input.files().get(value.file()).faultAt(value.line(), reason);
  }

  /** Writes the rejects file. */
  public void writeRejects(Input input, Consumer<ByteBuffer> out) {
    Rejects.writeHeader(out);
    rejects.forEach(
        each -> Rejects.writeRows(each.sections(), input.files(), each.lineBase(), out));
  }

  public long rowsRead() {
    return rowsRead;
  }

  public long emptyRows() {
    return emptyRows;
  }

  public long rowsRejected() {
    return rowsRejected;
  }

  public RowCount encoded() {
    return encoded;
  }
}
