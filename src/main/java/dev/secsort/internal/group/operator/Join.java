package dev.secsort.internal.group.operator;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.group.Accounts;
import dev.secsort.internal.group.GroupReader;
import dev.secsort.internal.group.GroupRows;
import dev.secsort.internal.group.JoinFlags;
import dev.secsort.internal.group.RecordExtender;
import dev.secsort.internal.group.RowIdentity;
import dev.secsort.internal.group.Stretch;
import dev.secsort.internal.group.Summary;
import dev.secsort.internal.group.WholeGroupOperator;
import dev.secsort.internal.group.Workbench;
import dev.secsort.internal.group.function.Amount;
import dev.secsort.internal.order.Decimal;
import dev.secsort.internal.sort.FieldFormat;
import dev.secsort.internal.sort.FieldView;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.sort.Records;
import java.io.Serializable;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Extends each left row with the fields of its match among the right rows of its group, or with
 * empty ones. Both sides are sorted together. Where keys tie, the right rows come first, or last
 * when looking {@link Direction#FORWARD}, so a match is always the nearest right row on one side.
 *
 * @param rightFields how many fields a right row has after its {@link JoinFlags}
 * @param inner rows with no match are dropped
 */
public record Join(Rule rule, int rightFields, boolean inner) implements WholeGroupOperator {
  private static final long NO_ROW = -1;

  /** Where a match is looked for, in the order of the key. */
  public enum Direction {
    BACKWARD,
    FORWARD,
    NEAREST
  }

  /** What makes a right row the match. */
  public sealed interface Rule extends Serializable {}

  /** It is its group's only one. Its first field after its flags says where it was read. */
  public record LookUp() implements Rule {}

  /** It is the next one in a direction, whatever the keys' type. */
  public record Adjacent(Direction direction) implements Rule {}

  /** The same, with the distance between the two order keys deciding too. */
  public record Measured(Direction direction, Amount key, @Nullable BigDecimal within)
      implements Rule {}

  /** The ranks, in a stretch, of the first and last right rows that can match. */
  private static final class Candidates implements Summary {
    private static final long serialVersionUID = 1;

    long rows;
    long first = NO_ROW;
    long last = NO_ROW;

    @Override
    public void accept(byte[] bytes, int record) {
      if (JoinFlags.of(bytes, record) == JoinFlags.RIGHT_SIDE) {
        first = first == NO_ROW ? rows : first;
        last = rows;
      }
      rows++;
    }

    @Override
    public void append(Summary summary) {
      Candidates later = (Candidates) summary;
      if (later.first != NO_ROW) {
        first = first == NO_ROW ? rows + later.first : first;
        last = rows + later.last;
      }
      rows += later.rows;
    }
  }

  /** In a look-up, where a right row was read, which comes first, is no part of what it is. */
  public RowIdentity identity() {
    boolean isLookUp = rule instanceof LookUp;
    return (bytes, record) -> {
      int start = Records.payloadStart(bytes, record);
      boolean hasOrigin = isLookUp && (JoinFlags.of(bytes, record) & JoinFlags.RIGHT_SIDE) != 0;
      return hasOrigin ? FieldFormat.endOfFirst(2, bytes, record) : start;
    };
  }

  @Override
  public Summary newSummary() {
    return new Candidates();
  }

  @Override
  public Pass newPass(RecordSink next, Workbench bench) {
    return new Matcher(new RecordExtender(next), bench.accounts());
  }

  private Direction direction() {
    return rule instanceof Measured measured
        ? measured.direction()
        : rule instanceof Adjacent adjacent ? adjacent.direction() : Direction.BACKWARD;
  }

  private final class Matcher implements Pass, RecordSink {
    private final RecordExtender extender;
    private final Accounts accounts;
    private final boolean looksBack = direction() != Direction.FORWARD;
    private final boolean looksAhead = direction() != Direction.BACKWARD;
    private final @Nullable Distances distances =
        rule instanceof Measured measured ? new Distances(measured) : null;
    private final GroupReader rows = new GroupReader();
    private final GroupReader behind = new GroupReader();
    private final GroupReader ahead = new GroupReader();

    private GroupRows group = new GroupRows();
    private long rank;
    private long end;
    private long previous;

    /** The next candidate, if it is above {@link #rank}; the group's size if there is none. */
    private long upcoming;

    /** The first candidate from {@link #end} on, likewise. */
    private long afterEnd;

    Matcher(RecordExtender extender, Accounts accounts) {
      this.extender = extender;
      this.accounts = accounts;
    }

    @Override
    public void apply(GroupRows whole) {
      previous = NO_ROW;
      afterEnd = whole.size();
      match(whole, 0, whole.size());
    }

    @Override
    public void apply(Stretch stretch) {
      previous = ((Candidates) stretch.before()).last;
      long firstAfter = ((Candidates) stretch.after()).first;
      afterEnd = firstAfter == NO_ROW ? stretch.group().size() : stretch.to() + firstAfter;
      match(stretch.group(), stretch.from(), stretch.to());
    }

    private void match(GroupRows rowsOfGroup, long from, long to) {
      group = rowsOfGroup;
      rank = from;
      end = to;
      upcoming = NO_ROW;
      rows.replay(rowsOfGroup, from, to, this);
    }

    @Override
    public void acceptAll(byte[] bytes, int[] records, int from, int to) {
      for (int i = from; i < to; i++) {
        accept(bytes, records[i]);
      }
    }

    @Override
    public void accept(byte[] bytes, int record) {
      int flags = JoinFlags.of(bytes, record);
      if ((flags & JoinFlags.RIGHT_SIDE) == 0) {
        extend(bytes, record, flags == JoinFlags.NULL_KEY ? null : matchOf(bytes, record));
      } else {
        accounts.rightRows().accept(bytes, record);
        if (flags == JoinFlags.RIGHT_SIDE) {
          takeCandidate();
        }
      }
      rank++;
    }

    private void takeCandidate() {
      if (previous != NO_ROW && rule instanceof LookUp && accounts.firstClash().isEmpty()) {
        accounts.addClash(new Accounts.Clash(originOf(previous), originOf(rank)));
      }
      previous = rank;
    }

    private Accounts.Origin originOf(long row) {
      FieldView fields = behind.fieldsAt(group, row);
      return Accounts.Origin.read(fields.bytes(), fields.from(1));
    }

    /** The reader that is at the match, if there is one. */
    private @Nullable GroupReader matchOf(byte[] bytes, int record) {
      GroupReader earlier = null;
      if (looksBack && previous != NO_ROW) {
        earlier = behind;
        behind.moveTo(group, previous);
      }
      GroupReader later = looksAhead && findUpcoming() ? ahead : null;
      if (distances != null) {
        return distances.closer(bytes, record, earlier, later);
      }
      return looksBack ? earlier : later;
    }

    private boolean findUpcoming() {
      if (upcoming <= rank) {
        for (upcoming = rank + 1; upcoming < end; upcoming++) {
          ahead.moveTo(group, upcoming);
          if (JoinFlags.of(ahead.bytes(), ahead.record()) == JoinFlags.RIGHT_SIDE) {
            return true;
          }
        }
        upcoming = afterEnd;
        if (upcoming < group.size()) {
          ahead.moveTo(group, upcoming);
        }
      }
      return upcoming < group.size();
    }

    private void extend(byte[] bytes, int record, @Nullable GroupReader match) {
      if (match != null) {
        byte[] right = match.bytes();
        int fields = FieldFormat.next(right, Records.payloadStart(right, match.record()));
        extender
            .begin(bytes, record)
            .append(right, fields, Records.next(right, match.record()) - fields);
        extender.end();
        return;
      }
      accounts.addUnmatched();
      if (inner) {
        accounts.dropped().accept(bytes, record);
        return;
      }
      ByteSink out = extender.begin(bytes, record);
      for (int field = 0; field < rightFields; field++) {
        FieldFormat.end(out, FieldFormat.begin(out));
      }
      extender.end();
    }

    @Override
    public void flush() {
      extender.flush();
    }
  }

  private static final class Distances {
    private final Amount key;
    private final @Nullable Decimal within;
    private final Decimal own = new Decimal();
    private final Decimal back = new Decimal();
    private final Decimal forth = new Decimal();

    Distances(Measured rule) {
      key = rule.key();
      within = rule.within() == null ? null : Decimal.of(rule.within());
    }

    /** The earlier one on a tie, and neither if that is too far. */
    @Nullable GroupReader closer(
        byte[] bytes, int record, @Nullable GroupReader earlier, @Nullable GroupReader later) {
      key.readOrderKey(bytes, record, own);
      measure(earlier, back);
      measure(later, forth);
      boolean goesForth = later != null && (earlier == null || back.exceeds(forth));
      if (within != null && (goesForth ? forth : back).exceeds(within)) {
        return null;
      }
      return goesForth ? later : earlier;
    }

    private void measure(@Nullable GroupReader candidate, Decimal distance) {
      if (candidate != null) {
        key.readOrderKey(candidate.bytes(), candidate.record(), distance);
        distance.subtract(own).abs();
      }
    }
  }
}
