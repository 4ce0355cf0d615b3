package dev.secsort.internal.beam.files;

import dev.secsort.internal.job.finish.Segment;
import dev.secsort.internal.job.finish.StretchTask;
import dev.secsort.internal.job.plan.LongRowGate;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.values.KV;

/**
 * One round for the cut groups: a small scan of their summaries, then their stretches in parallel.
 */
final class StretchSteps {
  /** The key of what needs no work in this round. No segment has it as its place. */
  private static final int SETTLED = -1;

  private StretchSteps() {}

  static final class Scan
      implements StepFn.Step<KV<Integer, Iterable<Progress>>, KV<Integer, Progress>> {
    private static final long serialVersionUID = 1;

    @Override
    public List<KV<Integer, Progress>> apply(KV<Integer, Iterable<Progress>> all, Run run) {
      Progress soFar = Progress.gather(all.getValue(), run);
      soFar.intake().ledger().verify(run.plan().input(), run.plan().splits().size());
      List<Segment> settled =
          soFar.segments().stream()
              .filter(segment -> !(segment instanceof Segment.Waiting))
              .toList();
      List<KV<Integer, Progress>> next = new ArrayList<>();
      next.add(KV.of(SETTLED, new Progress(soFar.intakes(), settled, List.of(), List.of())));
      for (StretchTask task : StretchTask.scan(run.plan(), soFar.segments(), run.workspace())) {
        next.add(
            KV.of(
                task.segment().place(),
                new Progress(List.of(), List.of(), List.of(task), List.of())));
      }
      return next;
    }
  }

  static final class Finish
      implements StepFn.Step<KV<Integer, Iterable<Progress>>, KV<Integer, Progress>> {
    private static final long serialVersionUID = 1;

    @Override
    public List<KV<Integer, Progress>> apply(KV<Integer, Iterable<Progress>> share, Run run) {
      Progress done = Progress.merge(share.getValue());
      for (StretchTask task : done.tasks()) {
        try (LongRowGate.Pass pass = run.longRows().newPass()) {
          pass.admit(task.segment().stored().longestRow());
          Segment segment = task.run(run.plan(), run.workspace());
          run.assembly().takeStretch(segment);
          done.segments().add(segment);
        }
        String stored = task.segment().stored().path();
        if (run.plan()
            .operators()
            .operatorOfRound(task.segment().operator())
            .readsOtherStretches()) {
          done.spentFiles().add(stored);
        } else {
          run.discard(List.of(stored));
        }
      }
      done.tasks().clear();
      return List.of(KV.of(Progress.GATHERED, done));
    }
  }
}
