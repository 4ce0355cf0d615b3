package dev.secsort.internal.beam.files;

import dev.secsort.internal.job.write.Commit;
import dev.secsort.internal.job.write.Part;
import dev.secsort.internal.job.write.Reconciliation;
import dev.secsort.internal.storage.StagedFile;
import dev.secsort.job.SortSummary;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.beam.sdk.values.KV;

/** {@link Commit} as Beam steps: one for a single file, three for a folder's parallel parts. */
final class CommitSteps {
  private CommitSteps() {}

  /** One part to assemble, out of {@code parts}. */
  record Order(Commit.Verified verified, Part part, int parts) implements Serializable {}

  record Assembled(Commit.Verified verified, int index, StagedFile file) implements Serializable {}

  static final class WriteFile
      implements StepFn.Step<KV<Integer, Iterable<Progress>>, SortSummary> {
    private static final long serialVersionUID = 1;

    @Override
    public List<SortSummary> apply(KV<Integer, Iterable<Progress>> all, Run run) {
      return conclude(
          run,
          () -> {
            Commit.Settlement settled = settle(all.getValue(), run);
            return new Commit.Ready(
                settled.verified(), List.of(run.commit().assemble(settled.parts().get(0), 1)));
          });
    }

    @Override
    public boolean isLast() {
      return true;
    }
  }

  static final class PlanParts
      implements StepFn.Step<KV<Integer, Iterable<Progress>>, KV<Integer, Order>> {
    private static final long serialVersionUID = 1;

    @Override
    public List<KV<Integer, Order>> apply(KV<Integer, Iterable<Progress>> all, Run run) {
      Commit.Settlement settled = settle(all.getValue(), run);
      int parts = settled.parts().size();
      return settled.parts().stream()
          .map(part -> KV.of(part.index(), new Order(settled.verified(), part, parts)))
          .toList();
    }
  }

  static final class WritePart
      implements StepFn.Step<KV<Integer, Iterable<Order>>, KV<Integer, Assembled>> {
    private static final long serialVersionUID = 1;

    @Override
    public List<KV<Integer, Assembled>> apply(KV<Integer, Iterable<Order>> orders, Run run) {
      Order order = orders.getValue().iterator().next();
      StagedFile file = run.commit().assemble(order.part(), order.parts());
      return List.of(KV.of(0, new Assembled(order.verified(), order.part().index(), file)));
    }
  }

  static final class GatherParts
      implements StepFn.Step<KV<Integer, Iterable<Assembled>>, SortSummary> {
    private static final long serialVersionUID = 1;

    @Override
    public List<SortSummary> apply(KV<Integer, Iterable<Assembled>> all, Run run) {
      Map<Integer, Assembled> inOrder = new TreeMap<>();
      all.getValue().forEach(part -> inOrder.put(part.index(), part));
      List<StagedFile> files = inOrder.values().stream().map(Assembled::file).toList();
      return conclude(
          run, () -> new Commit.Ready(inOrder.values().iterator().next().verified(), files));
    }

    @Override
    public boolean isLast() {
      return true;
    }
  }

  private static Commit.Settlement settle(Iterable<Progress> all, Run run) {
    Progress done = Progress.gather(all, run);
    return new Reconciliation(run.plan(), run.destination(), run.workspace())
        .settle(done.intake(), done.segments());
  }

  /** A retry takes up what an earlier attempt made ready. */
  private static List<SortSummary> conclude(Run run, Supplier<Commit.Ready> prepare) {
    Optional<Commit.Ready> earlier = run.outcome().ready();
    Commit.Ready ready = earlier.orElseGet(prepare);
    if (earlier.isEmpty()) {
      run.outcome().succeed(ready);
    }

    return List.of(ready.verified().summary());
  }
}
