package dev.secsort.internal.request;

import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.KeyColumn;
import dev.secsort.internal.format.KeySpec;
import dev.secsort.internal.format.delimited.DelimitedTable;
import dev.secsort.internal.format.delimited.RowFinder;
import dev.secsort.internal.format.delimited.RowFormat;
import dev.secsort.internal.job.plan.Sampler;
import dev.secsort.internal.order.KeyRule;
import dev.secsort.internal.order.KeyType;
import dev.secsort.internal.order.Spellings;
import dev.secsort.internal.order.Tally;
import dev.secsort.internal.order.TypeInference;
import dev.secsort.internal.order.ValueFormat;
import dev.secsort.internal.order.ValueSurvey;
import dev.secsort.job.JobListener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Chooses each key's type and spelling from a sample. The run then checks the choice against every
 * value, so a value that does not fit is reported there, with its true line.
 */
public final class TypeChoice {
  /** An input up to this size is looked at whole. */
  private static final long WHOLE_BYTES = 1 << 20;

  private static final long HEAD_BYTES = 64 << 10;
  private static final int PROBES = 64;
  private static final long PROBE_BYTES = 4 << 10;

  private final Request request;
  private final List<InputFile> files;
  private final List<KeySpec> specs;
  private final int groupKeys;
  private final int[] indexes;
  private final int fieldsNeeded;
  private final boolean quotes;
  private final Spellings spellings;
  private final Sampler sampler;

  public TypeChoice(
      Request request,
      List<InputFile> files,
      DelimitedTable table,
      List<KeySpec> specs,
      int groupKeys,
      RowFormat rowFormat) {
    this.request = request;
    this.files = files;
    this.specs = specs;
    this.groupKeys = groupKeys;
    indexes = specs.stream().mapToInt(spec -> table.indexOf(spec.column())).toArray();
    quotes = table.dialect().quotes();
    spellings = request.spellings(table.dialect());
    fieldsNeeded = Math.max(rowFormat.fieldsNeeded(), Arrays.stream(indexes).max().orElse(0) + 1);
    sampler = new Sampler(files, table.dialect(), fieldsNeeded);
  }

  public List<KeyColumn> choose(JobListener listener) {
    boolean whole = sampler.fitsIn(WHOLE_BYTES);
    List<Tally> head = tally(sampler.head(whole ? WHOLE_BYTES : HEAD_BYTES), RowFinder.EXACT);
    List<TypeInference> ofHead = inferences(head);
    List<TypeInference> inferences = whole ? ofHead : inferWithProbes(head, Sampler.QUICK_REACH);
    if (quotes && !inferences.equals(ofHead)) {
      // A quick probe may have landed inside a long quoted field, on lines that only look like
      // rows.
      inferences = inferWithProbes(head, RowFinder.EXACT);
    }
    List<KeyColumn> keys = new ArrayList<>();
    for (int i = 0; i < specs.size(); i++) {
      KeyColumn key = columnOf(i, inferences.get(i).format());
      Tally.Example open = inferences.get(i).openValue(head.get(i));
      if (open != null) {
        throw files.get(open.file()).faultAt(open.line(), key.ambiguity(open));
      }
      keys.add(key);
    }
    report(keys, listener);
    return keys;
  }

  private List<TypeInference> inferWithProbes(List<Tally> head, int reach) {
    List<Tally> tallies = tally(sampler.spread(PROBES, PROBE_BYTES), reach);
    for (int i = 0; i < tallies.size(); i++) {
      tallies.get(i).addAll(head.get(i), example -> example);
    }
    return inferences(tallies);
  }

  private List<Tally> tally(List<Sampler.Probe> probes, int reach) {
    List<Tally> tallies = specs.stream().map(spec -> new Tally()).toList();
    ValueSurvey survey = new ValueSurvey(spellings);
    sampler.read(
        probes,
        reach,
        (file, rows) -> {
          rows.padTo(fieldsNeeded);
          for (int i = 0; i < indexes.length; i++) {
            Slices values = rows.values(indexes[i]);
            for (int row = 0; row < rows.count(); row++) {
              if (rows.isData(row, fieldsNeeded)) {
                int mask = survey.formatsOf(values.bytes(), values.from(row), values.to(row));
                tallies.get(i).add(mask, values, row, file, rows.line(row));
              }
            }
          }
        });
    return tallies;
  }

  private List<TypeInference> inferences(List<Tally> tallies) {
    return IntStream.range(0, specs.size())
        .mapToObj(i -> TypeInference.of(tallies.get(i), specs.get(i).type(), spellings))
        .toList();
  }

  private KeyColumn columnOf(int key, ValueFormat format) {
    KeySpec spec = specs.get(key);
    boolean inferred = spec.type() == null;
    boolean isGroup = key < groupKeys;
    // The last rows of a group should be real values, not its nulls.
    boolean fromEnd = request.limit() != null && request.limit().fromEnd();
    boolean nullsFirst = Objects.requireNonNullElse(spec.nullsFirst(), fromEnd && !isGroup);
    KeyRule rule =
        new KeyRule(format, inferred, spec.descending(), nullsFirst, inferred && isGroup);
    return new KeyColumn(spec, indexes[key], rule);
  }

  /** Tells the user of every choice that was not theirs. */
  private void report(List<KeyColumn> keys, JobListener listener) {
    List<String> choices = new ArrayList<>();
    for (KeyColumn key : keys) {
      ValueFormat format = key.rule().format();
      KeyType stated = key.statedType();
      if (stated == null
          || (format != ValueFormat.PATTERN && !format.toString().equals(stated.toString()))) {
        choices.add(key.name() + " as " + format);
      }
    }
    if (!choices.isEmpty()) {
      listener.note("reading " + String.join(", ", choices));
    }
    List<ValueFormat> formats = keys.stream().map(key -> key.rule().format()).toList();
    if (spellings.timeFormat() != null && !formats.contains(ValueFormat.PATTERN)) {
      listener.note("--time-format is not used, since no key's values follow it");
    }
    if (spellings.decimalMark() != null
        && formats.stream().noneMatch(format -> format.type() == KeyType.NUMBER)) {
      listener.note("--decimal-mark is not used, since no key's values are numbers with that mark");
    }
  }
}
