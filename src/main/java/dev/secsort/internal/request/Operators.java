package dev.secsort.internal.request;

import dev.secsort.internal.group.GroupOperator;
import dev.secsort.internal.group.OperatorChain;
import dev.secsort.internal.group.RowIdentity;
import dev.secsort.internal.group.Thinning;
import dev.secsort.internal.group.operator.AddColumns;
import dev.secsort.internal.group.operator.Distinct;
import dev.secsort.internal.group.operator.Join;
import dev.secsort.internal.group.operator.LimitRows;
import dev.secsort.internal.group.operator.Summarize;
import dev.secsort.internal.sort.Limit;
import dev.secsort.internal.sort.LimitFilter;
import dev.secsort.job.JobOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a job's operators in their order, and chooses what may be left out before the shuffle. */
record Operators(Request request) {
  OperatorChain chain(
      RowIdentity identity, @Nullable Join join, List<BoundCall> calls, int fieldsRead) {
    List<GroupOperator> operators = new ArrayList<>();
    Thinning thinning = thinning();
    if (request.options().distinct()) {
      operators.add(new Distinct(identity));
    }
    if (join != null) {
      operators.add(join);
    }
    if (!request.added().isEmpty()) {
      operators.add(new AddColumns(calls.stream().map(BoundCall::asAddedColumn).toList()));
    }
    if (request.limit() != null) {
      LimitRows limit = new LimitRows(request.limit(), request.options().ties());
      if (!(thinning instanceof Thinning.DropBeyond)) {
        operators.add(limit.inChunks());
      }
      operators.add(limit);
    }
    if (!request.summaries().isEmpty()) {
      operators.add(new Summarize(calls.stream().map(BoundCall::asSummaryCell).toList()));
    }
    return new OperatorChain(operators, thinning, fieldsRead, !request.summaries().isEmpty());
  }

  private Thinning thinning() {
    JobOptions options = request.options();
    Limit limit = request.limit();
    boolean limitSeesInput = request.join() == null && request.added().isEmpty();
    if (limit != null && limitSeesInput && LimitFilter.suits(limit)) {
      LimitFilter.EqualKeys equalKeys =
          options.distinct()
              ? LimitFilter.EqualKeys.REPEATS
              : options.ties() ? LimitFilter.EqualKeys.ALL_KEPT : LimitFilter.EqualKeys.IN_TURN;
      return new Thinning.DropBeyond(limit, equalKeys);
    }
    // Whole rows seldom repeat, unless that is expected.
    boolean mayRepeat =
        options.distinct() || options.collect() != null || !request.summaries().isEmpty();
    return mayRepeat && limit == null ? new Thinning.CountRepeats() : new Thinning.None();
  }
}
