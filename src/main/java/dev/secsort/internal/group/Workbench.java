package dev.secsort.internal.group;

import dev.secsort.internal.scratch.SpillFile;
import dev.secsort.internal.sort.ExternalSorter;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.sort.RowCount;
import dev.secsort.internal.sort.SpillSpace;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the operators of one task work with: their accounts, and room to hold a group. */
public final class Workbench implements AutoCloseable {
  /**
   * How a group's rows are kept.
   *
   * @param heldBytes how much of a group one operator keeps on the heap
   * @param pageBytes how much of the rest it reads back at a time
   */
  public record Sizes(int heldBytes, int pageBytes) implements Serializable {
    /** How much may be kept of the rows that tie, to find their repeats. */
    public long seenBytes() {
      return 3L * heldBytes;
    }
  }

  private final Accounts accounts;
  private final int fieldsRead;
  private final Sizes sizes;
  private final Supplier<SpillFile> newSpillFile;
  private final List<ExternalSorter> sorters = new ArrayList<>();
  private final List<SpillSpace> spaces = new ArrayList<>();
  private @Nullable ExternalSorter source;

  /** See {@link OperatorChain} for {@code fieldsRead}. */
  Workbench(Accounts accounts, int fieldsRead, Sizes sizes, Supplier<SpillFile> newSpillFile) {
    this.accounts = accounts;
    this.fieldsRead = fieldsRead;
    this.sizes = sizes;
    this.newSpillFile = newSpillFile;
  }

  public Accounts accounts() {
    return accounts;
  }

  /** Counts records, which operators may have extended, as they were read. */
  public RecordSink asRead(RowCount count) {
    return fieldsRead == 0 ? count : count.ofFirstFields(fieldsRead);
  }

  public int fieldsRead() {
    return fieldsRead;
  }

  public Sizes sizes() {
    return sizes;
  }

  SpillSpace newSpillSpace() {
    SpillSpace space = new SpillSpace(newSpillFile);
    spaces.add(space);
    return space;
  }

  /** Has this bench's sorters spill into the space that the rows are read from. */
  public void fedBy(ExternalSorter sorter) {
    source = sorter;
  }

  /** It is kept, and closed, with this. */
  public ExternalSorter newSorter() {
    ExternalSorter sorter =
        source == null
            ? new ExternalSorter(sizes.heldBytes(), newSpillFile)
            : source.sibling(sizes.heldBytes());
    sorters.add(sorter);
    return sorter;
  }

  @Override
  public void close() {
    for (SpillSpace space : spaces) {
      space.close();
      accounts.addSpilled(space.bytesSpilled());
    }
    spaces.clear();
    for (ExternalSorter sorter : sorters) {
      sorter.close();
      accounts.addSpilled(sorter.bytesSpilled());
    }
    sorters.clear();
  }
}
