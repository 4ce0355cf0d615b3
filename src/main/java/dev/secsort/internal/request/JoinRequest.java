package dev.secsort.internal.request;

import dev.secsort.error.UsageException;
import dev.secsort.internal.format.KeySpec;
import dev.secsort.internal.group.operator.Join;
import dev.secsort.internal.message.Messages;
import dev.secsort.job.JobOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options of a join, parsed.
 *
 * @param groupBy the right side's keys, one for each of the left's
 * @param hasOwnKeys some of the right side's keys were stated apart from the left's
 */
record JoinRequest(
    String right,
    List<KeySpec> groupBy,
    List<KeySpec> orderBy,
    boolean hasOwnKeys,
    Join.Direction direction,
    @Nullable Gap within,
    boolean inner) {

  /** There is none if the job is no join. */
  static @Nullable JoinRequest parse(
      JobOptions options, List<KeySpec> groupBy, List<KeySpec> orderBy) {
    boolean isAsOf = options.direction() != null || options.within() != null;
    boolean hasOwnKeys = !options.rightGroupBy().isEmpty() || !options.rightOrderBy().isEmpty();
    Join.Direction direction = directionOf(options.direction());
    Gap within = withinOf(options.within());
    if (options.join() == null) {
      Request.require(
          !isAsOf && !hasOwnKeys && !options.inner(),
          "--direction, --within, --inner, --right-group-by and --right-order-by need a join");
      return null;
    }
    Request.require(
        !groupBy.isEmpty() || !orderBy.isEmpty(), "a join needs --group-by, --order-by or both");
    Request.require(orderBy.size() <= 1, "a join takes one --order-by key, not " + orderBy.size());
    Request.require(!isAsOf || !orderBy.isEmpty(), "--direction and --within need --order-by");
    return new JoinRequest(
        options.join(),
        rightKeys("group-by", options.rightGroupBy(), groupBy),
        rightKeys("order-by", options.rightOrderBy(), orderBy),
        hasOwnKeys,
        direction,
        within,
        options.inner());
  }

  /** Both sides are sorted as one, so each key is ordered as on the left. */
  private static List<KeySpec> rightKeys(String option, List<String> stated, List<KeySpec> left) {
    if (stated.isEmpty()) {
      return left;
    }
    List<KeySpec> right = KeySpec.parseAll(stated);
    Request.require(
        right.size() == left.size(),
        "--right-"
            + option
            + " has "
            + Messages.count(right.size(), "key")
            + ", but --"
            + option
            + " has "
            + left.size());
    List<KeySpec> keys = new ArrayList<>();
    for (int i = 0; i < right.size(); i++) {
      KeySpec own = right.get(i);
      KeySpec other = left.get(i);
      Request.require(
          (own.type() == null || other.type() == null || own.type() == other.type())
              && (!own.descending() || other.descending())
              && (own.nullsFirst() == null || own.nullsFirst().equals(other.nullsFirst())),
          "--right-"
              + option
              + " "
              + own.column()
              + ": both sides have one type and one order; state them in --"
              + option);
      keys.add(
          new KeySpec(
              own.column(),
              own.type() != null ? own.type() : other.type(),
              own.locale(),
              other.descending(),
              other.nullsFirst()));
    }
    return keys;
  }

  private static Join.Direction directionOf(@Nullable String text) {
    for (Join.Direction direction : Join.Direction.values()) {
      if (direction.name().equalsIgnoreCase(Objects.requireNonNullElse(text, "backward").strip())) {
        return direction;
      }
    }
    throw new UsageException(
        "--direction "
            + Messages.quote(String.valueOf(text))
            + ": give backward, forward or nearest");
  }

  private static @Nullable Gap withinOf(@Nullable String text) {
    try {
      return text == null ? null : Gap.parse(text);
    } catch (UsageException e) {
      throw new UsageException("--within: " + e.getMessage());
    }
  }

  boolean isLookUp() {
    return orderBy.isEmpty();
  }

  /** Whether the distance between two order keys is needed. */
  boolean measures() {
    return within != null || direction == Join.Direction.NEAREST;
  }

  List<KeySpec> keys() {
    return Stream.concat(groupBy.stream(), orderBy.stream()).toList();
  }
}
