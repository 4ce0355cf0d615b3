package dev.secsort.internal.group;

import dev.secsort.internal.scratch.SpillFile;
import dev.secsort.internal.sort.RecordSink;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * All that a job does with its sorted records before they are written.
 *
 * @param fieldsRead how many fields a record has before any operator extends it; 0 if its payload
 *     is not made of fields
 * @param summarizes the last operator counts the rows as written, and hands on records of its own
 */
public record OperatorChain(
    List<GroupOperator> operators, Thinning thinning, int fieldsRead, boolean summarizes)
    implements Serializable {
  /** Whether every record that is read is written as it is. */
  public boolean passesAll() {
    return operators.isEmpty() && thinning instanceof Thinning.None;
  }

  public boolean needsTiesTogether() {
    return operators.stream().anyMatch(GroupOperator::needsTiesTogether);
  }

  /** How many times the stretches of a cut group must hear of each other. */
  public long rounds() {
    return operators.stream().filter(WholeGroupOperator.class::isInstance).count();
  }

  /** The first operator from this one on that needs a whole group; else the chain's length. */
  public int nextRound(int first) {
    int index = first;
    while (index < operators.size() && !(operators.get(index) instanceof WholeGroupOperator)) {
      index++;
    }
    return index;
  }

  public WholeGroupOperator operatorOfRound(int index) {
    return (WholeGroupOperator) operators.get(index);
  }

  public Workbench newWorkbench(Workbench.Sizes sizes, Supplier<SpillFile> newSpillFile) {
    return new Workbench(new Accounts(), fieldsRead, sizes, newSpillFile);
  }

  /** Some of the operators at work, first to last. The last hands on to {@code end}. */
  public List<Stage> open(int from, int to, RecordSink end, Workbench bench) {
    List<Stage> stages = new ArrayList<>();
    for (int index = to - 1; index >= from; index--) {
      stages.add(0, operators.get(index).open(stages.isEmpty() ? end : stages.get(0), bench));
    }
    return stages;
  }
}
